// Importing a roster into a course.
import { revokeAll } from '../accounts/credentials.js';
import { hashPassword, storePassword } from '../accounts/passwords.js';
import { insertUser, storeDetails, type User } from '../accounts/users.js';
import { type Actor, adminAction } from '../audit.js';
import { type Course, createCourse, enrol } from '../courses/courses.js';
import { type ImportChoices, type ImportPlan, type PlannedRow, planImport } from '../courses/plan-import.js';
import type { Roster } from '../courses/read-roster.js';
import type { Upload } from '../files/upload.js';
import type { Store } from '../judge.js';
import { inMiB, LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import { participantOf, sectionsIn } from '../rounds/participants.js';
import { allRounds, type Round } from '../rounds/rounds.js';
import { changeSettings, settings } from '../settings.js';
import { recordsIn, updatePlaces } from './places.js';

export interface RosterImport {
  roster: Roster;
  /** Undefined when the import is to make a course, which then gets `title`. */
  course: Course | undefined;
  title: string;
}

export async function readRosterFile(file: Upload | undefined): Promise<Roster> {
  if (!file) throw new Refusal('Choose a roster file.', { field: 'roster' });
  if (file.size > LIMITS.rosterBytes)
    throw new Refusal(`${file.name} is over the limit of ${inMiB(LIMITS.rosterBytes)} for a roster.`, {
      status: 413,
      field: 'roster',
    });
  const { readRoster } = await import('../courses/read-roster.js');
  return readRoster(await file.read());
}

export function planOf(store: Store, { roster, course }: RosterImport, choices: ImportChoices): ImportPlan {
  return planImport(store, course, roster.students, choices);
}

export function countOutcomes({ rows }: ImportPlan): Record<'created' | 'updated' | 'unchanged', number> {
  const count = (wanted: string): number => rows.filter(({ outcome }) => outcome === wanted).length;
  return { created: count('created'), updated: count('updated'), unchanged: count('unchanged') };
}

/** The unclosed rounds that students would leave by changing section. */
export function roundsLeft(
  store: Store,
  course: Course | undefined,
  { rows }: ImportPlan,
): { round: Round; leaving: number }[] {
  const rounds = allRounds(store).filter((round) => round.courseId === course?.id && store.clock() < round.closesAt);
  return rounds.flatMap((round) => {
    const hasRecord = recordsIn(store, round);
    const leaves = ({ outcome, sections, option: { account } }: PlannedRow): boolean =>
      outcome === 'updated' &&
      account !== undefined &&
      !sectionsIn(round, sections) &&
      participantOf(store, round, account.id) !== undefined &&
      !hasRecord(account.id);
    const leaving = rows.filter(leaves).length;
    return leaving > 0 ? { round, leaving } : [];
  });
}

function storeStudent(store: Store, course: Course, row: PlannedRow, passwordHash: string | null): User {
  const user = row.option.account ?? insertUser(store, { name: row.username, passwordHash });
  if (row.option.kind === 'reclaim') {
    storePassword(store, user.id, passwordHash);
    revokeAll(store, user.id, 'token');
  }
  storeDetails(store, user.id, row);
  enrol(store, course, user.id, row);
  return user;
}

/** All or nothing. A password in the file is only ever a first password: it replaces none that a student has chosen. */
export async function importRoster(
  store: Store,
  admin: Actor,
  job: RosterImport,
  choices: ImportChoices,
  closeRegistration: boolean,
): Promise<ImportPlan> {
  const hashes = new Map<number, string>();
  for (const { row, password, option } of planOf(store, job, choices).rows)
    if (password && ['create', 'reclaim'].includes(option.kind)) hashes.set(row, await hashPassword(password));

  // Hashing took time, in which accounts may have changed.
  const plan = planOf(store, job, choices);
  const rows = plan.rows.filter(({ outcome }) => outcome === 'created' || outcome === 'updated');
  const { created, updated } = countOutcomes(plan);
  const answers = rows.flatMap(({ question, username, option }) => (question ? `; ${username}: ${option.kind}` : []));
  const title = job.course?.title ?? job.title;
  adminAction(
    store,
    admin,
    `Imported a roster into "${title}": ${created} new, ${updated} updated${answers.join('')}`,
    () => {
      const course = job.course ?? createCourse(store, admin, title);
      const users = rows.map((row) => storeStudent(store, course, row, hashes.get(row.row) ?? null));
      updatePlaces(store, users);
      if (closeRegistration && settings(store).registrationOpen)
        changeSettings(store, admin, { registrationOpen: false });
    },
  );
  return plan;
}
