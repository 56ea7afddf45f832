"""Logarithm, exponential and the normal distribution in lanes. LLVM would call its own once for each lane."""

import math

from .compiling import inner
from .lanes import Lanes, binary_exponent, least, most, polynomial, power_of_two, splat, sqrt, where

TINY = 1e-36  # keeps a logarithm finite
LN2 = math.log(2)
SQRT2 = math.sqrt(2)
ROUNDER = 1.5 * 2.0**23  # adding and subtracting it rounds to a whole number
ATANH_SERIES = tuple(2 / (2 * k + 1) for k in range(7))
LOWEST_POWER = -60.0  # so that its products with small weights are still normal numbers
NEAREST_TO_ONE = 2.0**-25
EXP_SERIES = tuple(1 / math.factorial(k) for k in range(7))

# Wichura (1988), algorithm AS 241, the seven-digit version: numerators and denominators.
CENTRE_TOP = (3.3871327179, 50.434271938, 159.29113202, 59.109374720)
CENTRE_BOTTOM = (1.0, 17.895169469, 78.757757664, 67.187563600)
TAIL_TOP = (1.4234372777, 2.7568153900, 1.3067284816, 0.17023821103)
TAIL_BOTTOM = (1.0, 0.73700164250, 0.12021132975)

# The Chebyshev fit to erfc in Press et al., Numerical Recipes, section 6.2: relative error 1.2e-7 everywhere.
ERFC_FIT = (
    *(-1.26551223, 1.00002368, 0.37409196, 0.09678418, -0.18628806),
    *(0.27886807, -1.13520398, 1.48851587, -0.82215223, 0.17087277),
)


@inner
def log(x: Lanes) -> Lanes:
    """For x between TINY and its inverse, in the precision of x but at best to 1e-12."""
    exponent = binary_exponent(x * SQRT2)
    base = power_of_two(exponent)
    ratio = (x - base) / (x + base)
    return exponent * LN2 + ratio * polynomial(ratio * ratio, ATANH_SERIES)


@inner
def exp(x: Lanes) -> Lanes:
    """For x below 88, in single precision. It stops falling at LOWEST_POWER."""
    x = most(splat(x), LOWEST_POWER)
    exponent = (x * (1 / LN2) + ROUNDER) - ROUNDER
    return power_of_two(exponent) * polynomial(x - exponent * LN2, EXP_SERIES)


@inner
def normal_cdf(x: Lanes) -> Lanes:
    t = 1.0 / (1.0 + abs(x) * (0.5 / SQRT2))
    tail = 0.5 * t * exp(polynomial(t, ERFC_FIT) - 0.5 * x * x)
    return where(x < 0.0, tail, 1.0 - tail)


@inner
def normal_quantile(probability: Lanes) -> Lanes:
    """To six digits within 6.6 standard deviations, and to three beyond."""
    offset = probability - 0.5
    near = 0.180625 - offset * offset
    far = sqrt(-log(most(least(probability, most(1.0 - probability, NEAREST_TO_ONE)), TINY))) - 1.6
    central = near >= 0.0
    top = where(
        central, offset * polynomial(near, CENTRE_TOP), where(offset < 0.0, -1.0, 1.0) * polynomial(far, TAIL_TOP)
    )
    return top / where(central, polynomial(near, CENTRE_BOTTOM), polynomial(far, TAIL_BOTTOM))
