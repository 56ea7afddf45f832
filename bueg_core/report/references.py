"""The works that a report can cite."""

REFERENCES = {
    "Benjamini & Hochberg, 1995": (
        "Benjamini, Y., & Hochberg, Y. (1995). Controlling the false discovery rate: A practical and powerful "
        "approach to multiple testing. Journal of the Royal Statistical Society B, 57(1), 289–300."
    ),
    "Blondel et al., 2008": (
        "Blondel, V. D., Guillaume, J.-L., Lambiotte, R., & Lefebvre, E. (2008). Fast unfolding of communities in "
        "large networks. Journal of Statistical Mechanics: Theory and Experiment, 2008(10), P10008."
    ),
    "Christensen et al., 2023": (
        "Christensen, A. P., Garrido, L. E., & Golino, H. (2023). Unique variable analysis: A network psychometrics "
        "method to detect local dependence. Multivariate Behavioral Research, 58(6), 1165–1182."
    ),
    "Epskamp et al., 2017": (
        "Epskamp, S., Rhemtulla, M., & Borsboom, D. (2017). Generalized network psychometrics: Combining network and "
        "latent variable models. Psychometrika, 82(4), 904–927."
    ),
    "Epskamp et al., 2018": (
        "Epskamp, S., Borsboom, D., & Fried, E. I. (2018). Estimating psychological networks and their accuracy: A "
        "tutorial paper. Behavior Research Methods, 50(1), 195–212."
    ),
    "Epskamp, Waldorp, et al., 2018": (
        "Epskamp, S., Waldorp, L. J., Mõttus, R., & Borsboom, D. (2018). The Gaussian graphical model in "
        "cross-sectional and time-series data. Multivariate Behavioral Research, 53(4), 453–480."
    ),
    "Foygel & Drton, 2010": (
        "Foygel, R., & Drton, M. (2010). Extended Bayesian information criteria for Gaussian graphical models. "
        "Advances in Neural Information Processing Systems, 23, 604–612."
    ),
    "Genovese et al., 2006": (
        "Genovese, C. R., Roeder, K., & Wasserman, L. (2006). False discovery control with p-value weighting. "
        "Biometrika, 93(3), 509–524."
    ),
    "Haslbeck & Waldorp, 2018": (
        "Haslbeck, J. M. B., & Waldorp, L. J. (2018). How well do network models predict observations? On the "
        "importance of predictability in network models. Behavior Research Methods, 50(2), 853–861."
    ),
    "Jones et al., 2021": (
        "Jones, P. J., Ma, R., & McNally, R. J. (2021). Bridge centrality: A network approach to understanding "
        "comorbidity. Multivariate Behavioral Research, 56(2), 353–367."
    ),
    "Jongerling et al., 2023": (
        "Jongerling, J., Epskamp, S., & Williams, D. R. (2023). Bayesian uncertainty estimation for Gaussian "
        "graphical models and centrality indices. Multivariate Behavioral Research, 58(2), 311–339."
    ),
    "Li et al., 2019": (
        "Li, Y., Craig, B. A., & Bhadra, A. (2019). The graphical horseshoe estimator for inverse covariance "
        "matrices. Journal of Computational and Graphical Statistics, 28(3), 747–757."
    ),
    "Olsson, 1979": (
        "Olsson, U. (1979). Maximum likelihood estimation of the polychoric correlation coefficient. Psychometrika, "
        "44(4), 443–460."
    ),
    "Opsahl et al., 2010": (
        "Opsahl, T., Agneessens, F., & Skvoretz, J. (2010). Node centrality in weighted networks: Generalizing "
        "degree and shortest paths. Social Networks, 32(3), 245–251."
    ),
    "Pope, 1990": (
        "Pope, A. L. (1990). Biases of estimators in multivariate non-Gaussian autoregressions. Journal of Time Series "
        "Analysis, 11(3), 249–258."
    ),
    "Robinaugh et al., 2016": (
        "Robinaugh, D. J., Millner, A. J., & McNally, R. J. (2016). Identifying highly influential nodes in the "
        "complicated grief network. Journal of Abnormal Psychology, 125(6), 747–757."
    ),
    "Wang, 2012": (
        "Wang, H. (2012). Bayesian graphical lasso models and efficient posterior computation. Bayesian Analysis, "
        "7(4), 867–886."
    ),
}


def references(text: str) -> list[str]:
    """Those that the text cites, in alphabetical order."""
    return sorted(work for citation, work in REFERENCES.items() if citation in text)
