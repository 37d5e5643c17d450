// Setting, changing and deleting a round, with its sheets, places and scores.
import { type Actor, adminAction, describeChanges } from '../audit.js';
import { courseById } from '../courses/courses.js';
import { refuseMarksAboveLimit } from '../grades/marks.js';
import type { Store } from '../judge.js';
import { Refusal } from '../refusal.js';
import { insertRound, removeRound, updateRound } from '../rounds/edit.js';
import { candidatesFor, ownWindow, participantsOf } from '../rounds/participants.js';
import type { Round, RoundSettings } from '../rounds/rounds.js';
import { checkZone, formatTime } from '../rounds/time.js';
import { followProblem, hasStarted, keepsOldGenerator } from '../sheets/changes.js';
import { setProblems } from '../sheets/choices.js';
import { forgetComingInputs } from '../sheets/known.js';
import { keepingSecrets } from '../sheets/secrecy.js';
import { hasSubmissions, type Sheet, scoredOn, sheetById, sheetsOf } from '../sheets/sheets.js';
import { rebuildStandings } from '../standings/standings.js';
import { testcasesOf } from '../testcases/testcases.js';
import { dropUnsentVersions } from '../testcases/versions.js';
import { updatePlacesIn } from './places.js';
import { planOfRound, type RoundPlan, testcaseOffers } from './round-plans.js';

export function isSubmittedTo(store: Store, round: Round): boolean {
  const found = store.db.get(
    'SELECT 1 FROM sheets JOIN submissions ON sheetId = sheets.id WHERE roundId = ?',
    round.id,
  );
  return found !== undefined;
}

function differ(before: RoundSettings, after: RoundSettings, ...fields: (keyof RoundSettings)[]): boolean {
  return fields.some((field) => JSON.stringify(before[field]) !== JSON.stringify(after[field]));
}

/** A new end or late window changes the scores only of those who have sent something after an end. */
function rescore(store: Store, sheet: Sheet, before: Round, round: Round): void {
  if (differ(before, round, 'startsAt', 'windows', 'scoring', 'freezeAt')) rebuildStandings(store, sheet.id);
  else if (differ(before, round, 'endsAt', 'lateHours', 'latePercent')) {
    const firstEnd = Math.min(...[before, round, ...round.windows].map(({ endsAt }) => endsAt));
    const late = store.db.all<{ userId: number }>(
      'SELECT DISTINCT userId FROM submissions WHERE sheetId = ? AND arrivedAt >= ?',
      [sheet.id, firstEnd],
    );
    const userIds = late.map(({ userId }) => userId);
    rebuildStandings(store, sheet.id, userIds);
  }
}

/** A start stays where it is for whoever has sent something that counts. Staff's trials do not. */
function refuseMovedStarts(store: Store, before: Round, round: Round): void {
  if (!differ(before, round, 'startsAt', 'windows')) return;
  const senders = store.db.all<{ userId: number }>(
    `SELECT userId FROM participants WHERE roundId = @id AND EXISTS (
       SELECT 1 FROM sheets CROSS JOIN outputs ON sheetId = sheets.id
       WHERE sheets.roundId = @id AND outputs.userId = participants.userId AND counts
     )`,
    before,
  );
  const startIn = (one: Round, userId: number): number => ownWindow(store, one, userId).startsAt;
  if (senders.some(({ userId }) => startIn(before, userId) !== startIn(round, userId)))
    throw new Refusal('The start cannot move for students who have already submitted.', { field: 'starts' });
}

function whyEmpty(store: Store, sheet: Sheet): string {
  const { title } = sheet.problem;
  if (keepsOldGenerator(store, sheet))
    return `The new generator of ${title} is pending in this round. Rejudge it first, and then tick at least one testcase.`;
  return testcaseOffers(store, sheet.problem).length > 0
    ? `Tick at least one testcase of ${title}.`
    : `${title} has no testcase that a round can score. Add a personal testcase, or one kept for rounds.`;
}

function setSheets(store: Store, round: Round, plan: RoundPlan, before: Round | undefined): void {
  if (plan.problems.length === 0) throw new Refusal('Choose at least one problem.', { field: 'problems' });
  const earlier = sheetsOf(store, round);
  for (const sheet of earlier) forgetComingInputs(store, sheet);
  setProblems(store, round, plan.problems);
  const underWay = before !== undefined && Math.max(before.opensAt, round.opensAt) <= store.clock();
  for (const sheet of sheetsOf(store, round)) {
    const wasSet = earlier.some(({ id }) => id === sheet.id);
    const keepsScoring = underWay && (wasSet || hasSubmissions(store, sheet));
    const changed = followProblem(store, sheet, keepsScoring);
    if (changed || !wasSet || !before) rebuildStandings(store, sheet.id);
    else rescore(store, sheet, before, round);
    if (keepsScoring || scoredOn(sheetById(store, sheet.id)).length > 0) continue;
    throw new Refusal(whyEmpty(store, sheet), { field: 'problems' });
  }
}

/** More time lets in those who joined too late. Whoever has a place keeps it as it is. */
function admitLatecomers(store: Store, round: Round): void {
  const places = participantsOf(store, round);
  updatePlacesIn(
    store,
    round,
    candidatesFor(store, round).filter(({ id }) => !places.has(id)),
  );
}

function storePlan(store: Store, plan: RoundPlan, before?: Round): Round {
  const problems = plan.problems.map(({ problem }) => problem);
  const change = (): Round => {
    const round = before ? updateRound(store, before, plan) : insertRound(store, plan);
    if (before) refuseMovedStarts(store, before, round);
    refuseMarksAboveLimit(store, round);
    if (!before || differ(before, round, 'courseId', 'sections'))
      updatePlacesIn(store, round, candidatesFor(store, round));
    else if (differ(before, round, 'windows', 'endsAt', 'lateHours')) admitLatecomers(store, round);
    setSheets(store, round, plan, before);
    return round;
  };
  return keepingSecrets(store, problems, change, { allowKnown: true });
}

export function createRound(store: Store, admin: Actor, plan: RoundPlan): Round {
  return adminAction(store, admin, `Created the round "${plan.title}"`, () => storePlan(store, plan));
}

function readable(store: Store, { problems, courseId, windows, ...settings }: RoundPlan): object {
  const time = (at: number | null): string | null => (at === null ? null : formatTime(at, settings.timeZone));
  const ticked = new Set(problems.flatMap(({ testcaseIds }) => testcaseIds));
  return {
    ...settings,
    course: courseId && courseById(store, courseId).title,
    problems: problems.map(({ problem }) => problem.slug),
    testcases: problems
      .flatMap(({ problem }) => testcasesOf(store, problem))
      .flatMap(({ id, name }) => (ticked.has(id) ? name : [])),
    startsAt: time(settings.startsAt),
    endsAt: time(settings.endsAt),
    freezeAt: time(settings.freezeAt),
    windows: windows.map(({ section, startsAt, endsAt }) => `${section}: ${time(startsAt)} to ${time(endsAt)}`),
  };
}

export function editRound(store: Store, admin: Actor, round: Round, plan: RoundPlan): void {
  checkZone(plan.timeZone);
  const changes = describeChanges(readable(store, planOfRound(store, round)), readable(store, plan));
  adminAction(store, admin, `Changed the round "${round.title}": ${changes}`, () => storePlan(store, plan, round));
}

export function deleteRound(store: Store, admin: Actor, round: Round): void {
  if (isSubmittedTo(store, round)) throw new Refusal('A round with submissions cannot be deleted.', { status: 409 });
  adminAction(store, admin, `Deleted the round "${round.title}"`, () => {
    for (const sheet of sheetsOf(store, round)) {
      forgetComingInputs(store, sheet);
      if (!hasStarted(store, sheet)) dropUnsentVersions(store, sheet.id);
    }
    removeRound(store, round);
  });
}
