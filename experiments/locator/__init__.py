"""Training and measuring the networks that find and outline nodules."""
