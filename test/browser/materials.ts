// What a teacher brings.
import { zipOf } from '../server/files/samples.js';

export const ROSTER = `username,name,email,section
zoe,Zoë Müller,zoe@example.edu,Monday
li,李明,li@example.edu,Monday
omar,Omar Haddad,omar@example.edu,Thursday
`;

export const GRID = '2 4\nS..T\n.#..\n0 0\n';

export const STATEMENT = 'Add two numbers $a, b \\le 10^9$.\n\n## Output\n\n$$a + b$$\n\n![Two squares](squares.svg)\n';
export const FIGURE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="40"><path d="M0 0h40v40H0zM50 0h40v40H50z" fill="teal"/></svg>';

export const problemPackage = () =>
  zipOf({
    'double/problem.yaml': 'problem_format_version: 2025-09\nname: Double it\nuuid: u-1\n',
    'double/statement/problem.en.md': 'Print $2n$.\n',
    'double/data/sample/1.in': '1\n',
    'double/data/sample/1.ans': '2\n',
    'double/data/secret/big.in': '21\n',
    'double/data/secret/big.ans': '42\n',
    'double/submissions/accepted/double.py': 'print(2 * int(input()))\n',
  });
