version: 1
table: kitchen.yaml
volume: 3
