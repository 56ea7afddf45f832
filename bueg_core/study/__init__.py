"""Simulation studies: how often do the intervals hold?"""
