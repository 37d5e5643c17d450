problem_format_version: 2025-09
type: submit-answer
name: Abbott's Revenge
uuid: 50ee92ec-64e6-463e-a751-e29b1780283e
source: ICPC World Finals 2000 (UVa 816)
