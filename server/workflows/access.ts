// What a viewer may see. Pages, downloads and the API all ask here. An undefined round means practice.
import type { User, Viewer } from '../accounts/users.js';
import { isStaff } from '../courses/assistants.js';
import { allCourses, type Course, enrolmentsOf } from '../courses/courses.js';
import { HOUR, type Store } from '../judge.js';
import { findSubmission, type ListedSubmission, type Output, type Submission } from '../judging/submissions.js';
import { type Problem, problemBySlug } from '../problems/problems.js';
import { notFound, Refusal } from '../refusal.js';
import { type Participant, participantOf, placesOf } from '../rounds/participants.js';
import { allRounds, isFrozen, type Round, roundById } from '../rounds/rounds.js';
import { formatTime } from '../rounds/time.js';
import { type OwnWindow, windowOf } from '../rounds/windows.js';
import {
  practiceSheet,
  practiceSheets,
  type Sheet,
  sheetById,
  sheetsOf,
  type Terms,
  termsNamed,
  unclosedSheets,
} from '../sheets/sheets.js';
import { type Ranking, rankingOf } from '../standings/ranking.js';

/** A round, with one viewer's role and times in it. */
export interface Visit {
  round: Round;
  /** An admin, or an assistant of the round's course. Only an admin may see a graded answer. */
  staff: boolean;
  /** Staff, or a participant. */
  member: boolean;
  /** A participant's own. For anyone else it runs from the first start to the last end. */
  window: OwnWindow;
}

export function loginNeeded(): Refusal {
  return new Refusal('Log in first.', { status: 401 });
}

function visitWith(store: Store, viewer: Viewer, round: Round, participant: Participant | undefined): Visit {
  const staff = isStaff(store, viewer, round.courseId);
  const window = participant && !staff ? windowOf(round, participant) : wholeWindow(round);
  return { round, staff, member: staff || participant !== undefined, window };
}

function wholeWindow({ opensAt, closesAt, lateHours }: Round): OwnWindow {
  return { startsAt: opensAt, endsAt: closesAt - lateHours * HOUR, lateUntil: closesAt };
}

export function visitOf(store: Store, viewer: Viewer, round: Round): Visit {
  return visitWith(store, viewer, round, participantOf(store, round, viewer?.id));
}

function knowsOf({ member, round }: Visit): boolean {
  return member || round.board === 'public';
}

/** Newest first. */
export function visibleRounds(store: Store, viewer: Viewer): Visit[] {
  const places = placesOf(store, viewer);
  return allRounds(store)
    .map((round) => visitWith(store, viewer, round, places.get(round.id)))
    .filter(knowsOf);
}

export function openRound(store: Store, viewer: Viewer, id: number): Visit {
  const visit = visitOf(store, viewer, roundById(store, id));
  if (knowsOf(visit)) return visit;
  throw viewer ? notFound('round') : loginNeeded();
}

export function staffOnly(): Refusal {
  return new Refusal('Only an admin or an assistant of the course can do this.', { status: 403 });
}

export function visibleSheets(store: Store, viewer: Viewer, visit: Visit | undefined): Sheet[] {
  if (!visit)
    return practiceSheets(store).filter(({ problem }) => problem.published || (viewer?.admin && !problem.archived));
  return visit.staff || (visit.member && visit.window.startsAt <= store.clock()) ? sheetsOf(store, visit.round) : [];
}

export function openSheet(store: Store, viewer: Viewer, roundId: number | undefined, slug: string): Sheet {
  if (roundId && !viewer) throw loginNeeded();
  const visit = roundId ? openRound(store, viewer, roundId) : undefined;
  const problem = problemBySlug(store, slug);
  const sheet = visit
    ? visibleSheets(store, viewer, visit).find((candidate) => candidate.problem.id === problem.id)
    : (problem.published || viewer?.admin) && practiceSheet(store, problem);
  if (!sheet) throw notFound('problem');
  return sheet;
}

/** A sample is open to all who see the problem. Any other input needs a login, and its expected output an admin. */
export function openTestcase(viewer: Viewer, sheet: Sheet, name: string, part: 'input' | 'expected'): Terms {
  const terms = termsNamed(sheet, name);
  if (terms.sample) return terms;
  if (!viewer) throw loginNeeded();
  if (part === 'expected' && !viewer.admin)
    throw new Refusal('Only a sample shows its expected output.', { status: 403 });
  return terms;
}

/** Why practice submissions and the lab are closed for a problem, if they are. */
export function practiceClosure(store: Store, viewer: Viewer, problem: Problem): string | undefined {
  if (viewer?.admin) return undefined;
  const [round] = unclosedSheets(store, problem)
    .map((sheet) => sheet.round)
    .filter(({ closePractice, opensAt }) => closePractice && opensAt <= store.clock())
    .sort((first, second) => second.closesAt - first.closesAt);
  return (
    round &&
    `A round uses this problem, so practice and the lab are closed until ${formatTime(round.closesAt, round.timeZone)}.`
  );
}

/** A student's output may be the graded answer, or most of it, so an assistant cannot read it. */
export function readsOutput(viewer: User, { userId, sample }: Output): boolean {
  return viewer.admin === 1 || userId === viewer.id || sample === 1;
}

function visibleOutput(viewer: User, round: Round | undefined, output: Output): Output {
  if (viewer.admin) return output;
  // Any message may quote the output.
  if (!readsOutput(viewer, output)) {
    const { mistakes, together, tentative } = output.feedback;
    return { ...output, feedback: { mistakes, together, tentative }, expectedId: undefined, copiedFrom: null };
  }
  const { expected, staffMessage: _forAdmins, ...feedback } = output.feedback;
  if (output.sample) return { ...output, feedback: { ...feedback, expected }, copiedFrom: null };
  const told = round?.feedback !== 'verdict' || output.free;
  return { ...output, feedback: told ? feedback : { stuck: feedback.stuck }, expectedId: undefined, copiedFrom: null };
}

/** A submission is open to its sender and to admins. A participant's is also open to the assistants of the course. */
export function opensSubmission(store: Store, viewer: User, { userId, sheetId }: ListedSubmission): boolean {
  if (viewer.admin || userId === viewer.id) return true;
  const { round } = sheetById(store, sheetId);
  return Boolean(round && isStaff(store, viewer, round.courseId) && participantOf(store, round, userId));
}

/** The submission, with all that the viewer may not learn taken out of its outputs. */
export function openSubmission(store: Store, viewer: User, id: number): Submission {
  const submission = findSubmission(store, id);
  if (!submission || !opensSubmission(store, viewer, submission)) throw notFound('submission');
  return {
    ...submission,
    outputs: submission.outputs.map((output) => visibleOutput(viewer, submission.sheet.round, output)),
  };
}

/** Whether the viewer sees the board once the round has started. */
export function willSeeBoard({ round, staff, member }: Visit): boolean {
  return staff || round.board === 'public' || (round.board === 'participants' && member);
}

export function seesBoard(store: Store, visit: Visit): boolean {
  return visit.staff || (willSeeBoard(visit) && visit.window.startsAt <= store.clock());
}

/** Staff see through a freeze, unless they ask for what everyone else sees. */
export function openBoard(store: Store, visit: Visit | undefined, asPublic = false): Ranking {
  if (!visit) return rankingOf(store, undefined, false);
  if (!seesBoard(store, visit)) throw new Refusal("This round's board is not open to you.", { status: 403 });
  return rankingOf(store, visit.round, isFrozen(visit.round, store.clock()) && (asPublic || !visit.staff));
}

/** A course is open to its staff, and to those who are on its roster or have had a place in one of its rounds. */
export function openCourse(store: Store, viewer: User, id: number): Course {
  const course = allCourses(store).find((candidate) => candidate.id === id);
  const hadPlace = (): boolean =>
    visibleRounds(store, viewer).some(({ round, member }) => member && round.courseId === id);
  if (course && (isStaff(store, viewer, id) || enrolmentsOf(store, id).has(viewer.id) || hadPlace())) return course;
  throw notFound('course');
}
