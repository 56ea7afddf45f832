"""The draws of one network, directed or not: its measures, intervals and contrasts. No model is known here."""
