"""Training and measuring the reply generator that the package ships."""
