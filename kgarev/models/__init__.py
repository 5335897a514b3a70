"""Language models, encoders and cross-encoders, on this machine or at an endpoint."""
