"""Language-model players, and the gateway through which every game calls a model."""
