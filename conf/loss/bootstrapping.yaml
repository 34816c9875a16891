# Momoki et al., equation 11.
_target_: nodule_pl.training.losses.BootstrappingLoss
beta: ${image.beta}
