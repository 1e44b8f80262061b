# Accuracy against each of the six tier parameters, on clean text:
#   sciassay run examples/scir-scaling.yaml --model openai/gpt-4o-mini
benchmark: scir
tier:
  [
    e1d1,
    e2d1,
    e4d1,
    e6d1,
    e8d1,
    e10d1,
    e4d0,
    e4d2,
    e4d3,
    e4d4,
    d1p2,
    d2p2,
    d3p2,
    d4p2,
    d5p2,
    d2p3,
    d2p4,
    d2p5,
    3n1c,
    5n1c,
    7n1c,
    9n1c,
    11n1c,
    5n2c,
    5n3c,
    5n4c,
  ]
limit: 50
