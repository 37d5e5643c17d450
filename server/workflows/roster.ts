// Importing a roster into a course.
import { isDeepStrictEqual } from 'node:util';
import { revokeAll } from '../accounts/credentials.js';
import { hashPassword, storePassword } from '../accounts/passwords.js';
import { insertUser, storeDetails, type User } from '../accounts/users.js';
import { type Actor, adminAction } from '../audit.js';
import { type Course, createCourse, dropStudent, enrol } from '../courses/courses.js';
import {
  type ImportChoices,
  type ImportPlan,
  PLAN_TABLES,
  type PlannedRow,
  planImport,
} from '../courses/plan-import.js';
import type { Table } from '../courses/roster-columns.js';
import type { Upload } from '../files/upload.js';
import { nextTurn } from '../in-turns.js';
import type { Store } from '../judge.js';
import { inMiB, LIMITS } from '../limits.js';
import { Refusal, refuseFaults } from '../refusal.js';
import { nextPlace, participantsOf, sectionsIn } from '../rounds/participants.js';
import { allRounds, type Round } from '../rounds/rounds.js';
import { windowOf } from '../rounds/windows.js';
import { changeSettings, settings } from '../settings.js';
import { recordsIn, updatePlaces } from './places.js';

export interface RosterImport {
  /** The first is the one proposed. */
  tables: [Table, ...Table[]];
  /** Undefined when the import is to make a course, which then gets `title`. */
  course: Course | undefined;
  title: string;
}

export async function readRosterFile(file: Upload | undefined): Promise<RosterImport['tables']> {
  if (!file) throw new Refusal('Choose a roster file.', { field: 'roster' });
  if (file.size > LIMITS.rosterBytes)
    throw new Refusal(`${file.name} is over the limit of ${inMiB(LIMITS.rosterBytes)} for a roster.`, {
      status: 413,
      field: 'roster',
    });
  const { readTables } = await import('../courses/roster-file.js');
  return readTables(file);
}

/** Refuses a roster that has faults. */
export function soundPlan(store: Store, course: Course | undefined, choices: ImportChoices): ImportPlan {
  const plan = planImport(store, course, choices);
  refuseFaults(plan.faults, 'faults were found in the roster');
  return plan;
}

export function countOutcomes({ rows }: ImportPlan): Record<'created' | 'updated' | 'unchanged', number> {
  const count = (wanted: string): number => rows.filter(({ outcome }) => outcome === wanted).length;
  return { created: count('created'), updated: count('updated'), unchanged: count('unchanged') };
}

/** What changes of section would do in one round. */
export interface RoundEffect {
  round: Round;
  /** How many students would lose their place. */
  leaving: number;
  /** How many would get another start or deadline. */
  retimed: number;
}

/** The unclosed rounds in which students would lose their place, or get other times, by changing section. */
export function roundsAffected(store: Store, course: Course | undefined, { rows }: ImportPlan): RoundEffect[] {
  const rounds = allRounds(store).filter((round) => round.courseId === course?.id && store.clock() < round.closesAt);
  return rounds.flatMap((round) => {
    const [places, hasRecord] = [participantsOf(store, round), recordsIn(store, round)];
    const effect = { round, leaving: 0, retimed: 0 };
    for (const row of rows) {
      const { account } = row.option;
      const held = row.outcome === 'updated' && account && places.get(account.id);
      if (!held) continue;
      const sections = sectionsIn(round, row.sections);
      const place = nextPlace(store, round, account, held, sections && { userId: held.userId, sections }, hasRecord);
      if (!place) effect.leaving++;
      else if (!isDeepStrictEqual(windowOf(round, place), windowOf(round, held))) effect.retimed++;
    }
    return effect.leaving + effect.retimed > 0 ? effect : [];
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
  const lastChange = store.db.lastWrite(PLAN_TABLES);
  const first = soundPlan(store, job.course, choices);
  for (const { row, password, option } of first.rows)
    if (password && ['create', 'reclaim'].includes(option.kind)) hashes.set(row, await hashPassword(password));
  await nextTurn();

  // Accounts may have changed during the waits.
  const plan = store.db.lastWrite(PLAN_TABLES) === lastChange ? first : soundPlan(store, job.course, choices);
  const rows = plan.rows.filter(({ outcome }) => outcome === 'created' || outcome === 'updated');
  const { created, updated } = countOutcomes(plan);
  const answers = rows.flatMap(({ question, username, option }) => (question ? `; ${username}: ${option.kind}` : []));
  const drops = plan.dropped.map(({ name }) => `; ${name}: dropped`);
  const title = job.course?.title ?? job.title;
  adminAction(
    store,
    admin,
    `Imported a roster into "${title}": ${created} new, ${updated} updated${[...answers, ...drops].join('')}`,
    () => {
      const course = job.course ?? createCourse(store, admin, title);
      const users = rows.map((row) => storeStudent(store, course, row, hashes.get(row.row) ?? null));
      for (const { id } of plan.dropped) dropStudent(store, course, id);
      updatePlaces(store, [...users, ...plan.dropped]);
      if (closeRegistration && settings(store).registrationOpen)
        changeSettings(store, admin, { registrationOpen: false });
    },
  );
  return plan;
}
