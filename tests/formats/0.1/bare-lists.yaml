version: 1
name: Bare lists
kind: table
techniques:
  A: {name: A, text: [(a, b)]}
  B: {name: B, text: [“Run, Wool, fool”]}
  C: {name: C, text: [«a, b»]}
layout: |
  A B C
regions:
  R: {rect: [10, 5, 20.5, 5], text: [say "x, y"]}
