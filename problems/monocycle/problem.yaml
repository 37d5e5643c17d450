problem_format_version: 2025-09
type: submit-answer
name: The Monocycle
uuid: 8946a492-6f80-460c-9d0c-667d93fcfa28
source: UVa Online Judge (UVa 10047)
