# @package _global_
# Beyond the paper: as `proposed`, with its own scores filling in what the reports leave unsaid.
experiment: filled
