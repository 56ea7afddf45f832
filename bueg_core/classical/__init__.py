"""The frequentist methods that users compare with: EBICglasso, its bootstrap, and a confirmatory fit."""
