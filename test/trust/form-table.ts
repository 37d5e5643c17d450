// Every form, as one browser meets them in this order. forms.test.ts sends each of them several times.
import { DAY, HOUR } from '../../server/judge.js';
import { zipOf } from '../server/files/samples.js';
import { PASSWORD, type TestJudge } from '../support/judge.js';
import type { Typed } from '../support/page-form.js';

export interface Expected {
  /** It asks before it acts. */
  asks?: true;
  /** It edits what is stored. Another tab saves this meanwhile. */
  meanwhile?: Typed;
  /** It changes nothing that a repeat could spoil, and so answers with a page or a file. */
  reads?: true;
}

/** A form by its page and the start of its button's label, or a step between two forms. */
export type Row = [page: string, button: string, typed?: Typed, expected?: Expected] | ((site: TestJudge) => unknown);

/** The page that the form before led to. */
export const NEXT = 'the next page';
/** The set-up link, and the latest sign-in link in the form that version 1 handed out. */
export const [SETUP_LINK, OLD_LINK] = ['the set-up link', 'an old link'];

const asks = true;
const file = (name: string, content: string | Uint8Array) => new File([content], name);
const login = (username: string) => ({ username, password: PASSWORD });
const PACKAGE = file('sum.zip', await zipOf({ 'problem.yaml': '', 'data/secret/1.in': '1', 'data/secret/1.ans': '1' }));
const ROSTER = file('roster.csv', 'username\nada\nbob\n');
const TIMES = { timeZone: 'UTC', starts: '2030-01-07T09:00', ends: '2030-01-07T12:00', freezes: '2030-01-07T10:00' };
const [QUIZ, MAZE, ROUND] = ['/admin/problems/quiz', '/admin/problems/abbott', '/admin/rounds/1'];
const COURSE = '/admin/courses/1/settings';
const PROGRAMS = '/admin/problems/sum/programs';
const SOLUTION = `${PROGRAMS}/edit?role=solution&name=one.js`;

export const FORMS: Row[] = [
  [SETUP_LINK, 'Create the admin', login('teacher')],
  ['/account', 'Make a token'],
  [NEXT, 'Revoke'],
  ['/account', 'Change the password', { current: PASSWORD, password: PASSWORD }],
  ['/admin', 'Save the settings', {}, { meanwhile: { loginRequired: 1 } }],
  ['/admin', 'Download a backup', {}, { reads: true }],

  ['/admin/roster', 'Preview', { roster: ROSTER }],
  [NEXT, 'Import', { closeRegistration: '' }],
  ['/admin/roster', 'Rename', { title: 'Algorithms' }],
  ['/admin/roster', 'Download links as CSV'],
  ['/admin/users?q=bob', 'Make admin', {}, { asks }],
  ['/admin/users?q=bob', 'Unmake admin', {}, { asks }],
  ['/admin/users?q=ada', 'Make a sign-in link'],

  ['/admin/new-problem', 'Create', { title: 'Quiz', slug: 'quiz' }],
  [NEXT, 'Save', { attachments: file('map.svg', '<svg/>') }, { meanwhile: { statement: 'Say yes.' } }],
  [QUIZ, 'Preview', { name: 'dropped', input: 'what?', answer: 'no' }],
  [NEXT, 'Cancel'],
  [QUIZ, 'Preview', { name: 'a', input: 'why?', answer: 'no', use: 'rounds' }],
  [NEXT, 'Store'],
  [`${QUIZ}/testcases/a`, 'Save', { points: 5 }, { meanwhile: { groupName: 'first' } }],
  [`${QUIZ}/testcases/a`, 'Correct the answer', { corrected: 'maybe' }],
  [`${QUIZ}/testcases/a`, 'Replace', { input: 'how?', answer: 'yes' }, { asks }],
  [`${QUIZ}/settings`, 'Save', { strict: 1 }, { meanwhile: { flags: 'case_sensitive' } }],
  [MAZE, 'Down'],
  [MAZE, 'Retire', { testcases: [2, 3] }],
  [MAZE, 'Delete', { testcases: [2, 3, 4] }, { asks }],
  [`${MAZE}/strength`, 'Generate a testcase'],
  [`${MAZE}/generate`, 'Preview', { name: 'more' }],
  [`${MAZE}/settings`, 'Archive'],
  ['/admin/import-problem', 'Preview', { files: PACKAGE }],
  [NEXT, 'Import'],
  [`${PROGRAMS}/edit?role=solution`, 'Build and save', { file: 'one.js', source: 'console.log(1)' }],
  [SOLUTION, 'Build and save', {}, { meanwhile: { source: 'console.log(2 - 1)\n' } }],
  [PROGRAMS, 'Check again'],
  [`${PROGRAMS}/try`, 'Try it', { output: '1' }],
  [PROGRAMS, 'Remove the ticked programs…', { programs: 'solution one.js' }, { asks }],
  ['/admin/problems/sum/settings', 'Delete this problem', {}, { asks }],

  ['/admin/new-round?kind=contest', 'Create the round', { title: 'One', problems: 'quiz', markPoints: 5, ...TIMES }],
  [`${ROUND}/settings`, 'Save', { title: 'First' }, { meanwhile: { ends: '2030-01-07T13:00' } }],
  [ROUND, 'Announce', { text: 'Hello' }],
  [ROUND, 'Withdraw', {}, { asks }],
  [ROUND, 'Extend', { user: 'ada', until: '2030-01-07T14:00' }],
  [`${ROUND}/grades`, 'Override', { user: 'ada', grade: 3, reason: 'Oral exam' }],
  [`${ROUND}/students/2`, 'Save', { comment: 'Good' }, { meanwhile: { points: 4 } }],
  [`${ROUND}/grades`, 'Release the marks'],
  ['/rounds/1/problems/quiz', 'Submit', { outputs: file('a.out', 'yes') }],
  [ROUND, 'Rejudge'],
  [NEXT, 'Apply'],
  (site) => (site.now += 2 * HOUR),
  [ROUND, 'Reveal the board', {}, { asks }],
  (site) => (site.now += DAY),
  [ROUND, 'Open for practice', {}, { asks }],
  [`${ROUND}/settings`, 'Save', { freezes: '2030-01-07T11:00' }],
  ['/rounds/1/projector', 'End the freeze'],
  [QUIZ, 'Rejudge practice'],
  [NEXT, 'Drop'],
  ['/admin/new-round', 'Create the round', { title: 'Two', problems: 'monocycle' }],
  ['/admin/rounds/2/settings', 'Delete this round', {}, { asks }],
  [COURSE, 'Add an assistant', { username: 'tam' }, { asks }],
  [COURSE, 'Remove'],
  [COURSE, 'Copy the rounds', { title: 'Next year', firstDay: '2031-01-06' }, { asks }],
  [COURSE, 'Archive the course'],

  ['/problems/quiz', 'Submit', { testcase: 'a', output: 'yes' }],
  ['/problems/monocycle/lab', 'Solve and check', { case: '1 2\nST\n' }],
  ['/account', 'Log out'],
  [OLD_LINK, 'Save and log in', { password: PASSWORD }],
  ['/rounds/1/questions', 'Ask', { text: 'Why?' }],
  ['/account', 'Log out'],
  ['/register', 'Register', login('cy')],
  ['/account', 'Log out'],
  ['/login', 'Log in', login('teacher')],
  ['/rounds/1/questions', 'Answer to all', { answer: 'Because.' }],
];
