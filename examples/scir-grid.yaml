# The paper's grid, 3 solvers x 2 modes x 6 tiers, on generated tasks:
#   sciassay run examples/scir-grid.yaml --model openai/gpt-4o-mini --dry-run
# For the released tasks, use: sciassay run scir --preset paper
benchmark: scir
tier: [e4d1, e5d2, d2p2, d3p3, 5n1c, 6n2c]
solver: [cot, ns, symbcot]
mode: [nl_only, 100_obfuscated]
limit: 200
