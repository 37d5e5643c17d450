// Choosing a course's assistants, archiving it, and copying it for next year.
import { findUser, type User } from '../accounts/users.js';
import { type Actor, adminAction } from '../audit.js';
import { assistantsOf, storeAssistant } from '../courses/assistants.js';
import { type Course, createCourse, storeArchived, studentsOf } from '../courses/courses.js';
import { roundsOf } from '../grades/course-grades.js';
import type { Store } from '../judge.js';
import { Refusal } from '../refusal.js';
import { dropPlace, participantOf } from '../rounds/participants.js';
import { weeksLater, weeksUntil } from '../rounds/time.js';
import { scoredOn, sheetsOf } from '../sheets/sheets.js';
import { createAccount } from './accounts.js';
import { recordsIn, updatePlaces } from './places.js';
import { planOfRound, type RoundPlan, testcaseOffers } from './round-plans.js';
import { createRound } from './rounds.js';

/** Makes the account if there is none. Someone who was on the roster by mistake leaves it. */
export function addAssistant(store: Store, admin: Actor, course: Course, name: string): void {
  adminAction(store, admin, `Made ${name} an assistant of "${course.title}"`, () => {
    const user = findUser(store, name) ?? createAccount(store, { name, passwordHash: null });
    if (user.admin)
      throw new Refusal(`${user.name} is an admin, and can do all of this already.`, { field: 'username' });
    for (const round of roundsOf(store, course)) {
      const place = participantOf(store, round, user.id);
      if (place && (place.excused || recordsIn(store, round)(user.id))) {
        const message = `${user.name} has work, a grade or an excuse in "${round.title}", so they cannot be an assistant here.`;
        throw new Refusal(message, { status: 409, field: 'username' });
      }
      dropPlace(store, round, user.id);
    }
    storeAssistant(store, course, user.id, true);
    updatePlaces(store, [user]);
  });
}

export function removeAssistant(store: Store, admin: Actor, course: Course, user: User): void {
  adminAction(store, admin, `Took ${user.name} off the assistants of "${course.title}"`, () => {
    storeAssistant(store, course, user.id, false);
    updatePlaces(store, [user]);
  });
}

/** Nothing is deleted, so that it can be taken back. */
export function archiveCourse(store: Store, admin: Actor, course: Course, archived: boolean): void {
  const open = roundsOf(store, course).find(({ closesAt }) => store.clock() < closesAt);
  if (archived && open)
    throw new Refusal(`"${open.title}" is not over. End it or delete it before you archive the course.`, {
      status: 409,
    });
  adminAction(store, admin, `${archived ? 'Archived' : 'Restored'} the course "${course.title}"`, () => {
    storeArchived(store, course, archived);
    updatePlaces(store, [...studentsOf(store, course.id), ...assistantsOf(store, course)]);
  });
}

export interface CopiedRound {
  plan: RoundPlan;
  /** How many of its scored inputs students have had before. Personal ones are always new. */
  known: number;
  /** The testcases that it scored and the copy cannot, being retired or samples by now. */
  leftOut: string[];
}

/** All rounds move by the same whole weeks, so that the first starts within a week from `firstDay`. */
export function planCopy(store: Store, course: Course, firstDay: string): CopiedRound[] {
  const rounds = roundsOf(store, course);
  const [first] = rounds.toSorted((one, other) => one.opensAt - other.opensAt);
  if (!first) throw new Refusal('This course has no rounds to copy.', { status: 409 });
  const weeks = weeksUntil(first.opensAt, first.timeZone, firstDay, 'firstDay');
  if (weeksLater(first.opensAt, first.timeZone, weeks) <= store.clock())
    throw new Refusal('The first round would have started already. Choose a later day.', { field: 'firstDay' });

  return rounds.map((round) => {
    const moved = (at: number): number => weeksLater(at, round.timeZone, weeks);
    const { problems, startsAt, endsAt, freezeAt, windows, ...settings } = planOfRound(store, round);
    const offered = problems.map(({ problem, testcaseIds }) => ({
      problem,
      offers: testcaseOffers(store, problem).filter(({ testcase }) => testcaseIds.includes(testcase.id)),
    }));
    const plan = {
      ...settings,
      startsAt: moved(startsAt),
      endsAt: moved(endsAt),
      freezeAt: freezeAt && moved(freezeAt),
      windows: windows.map((own) => ({ ...own, startsAt: moved(own.startsAt), endsAt: moved(own.endsAt) })),
      problems: offered.map(({ problem, offers }) => ({
        problem,
        testcaseIds: offers.map(({ testcase }) => testcase.id),
      })),
    };
    const offers = offered.flatMap((one) => one.offers);
    const kept = new Set(offers.map(({ testcase }) => testcase.id));
    const scored = sheetsOf(store, round).flatMap(scoredOn);
    const leftOut = scored.flatMap(({ id, name }) => (kept.has(id) ? [] : name));
    return { plan, known: offers.filter(({ seen }) => seen.length > 0).length, leftOut };
  });
}

/** All or nothing. The new course has no students, assistants, extensions or announcements. */
export function copyCourse(store: Store, admin: Actor, title: string, rounds: CopiedRound[]): Course {
  return store.db.transaction(() => {
    const course = createCourse(store, admin, title);
    for (const { plan } of rounds) {
      try {
        createRound(store, admin, { ...plan, courseId: course.id });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const message = `Nothing was copied, because of "${plan.title}": ${error.message}`;
        throw new Refusal(message, { status: error.status, causes: error.causes });
      }
    }
    return course;
  });
}
