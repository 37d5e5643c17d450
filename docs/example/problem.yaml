problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: Crossing the Marsh
uuid: 5d0c3f6e-8b1a-4c57-9e42-7a6f1b2d9c30
