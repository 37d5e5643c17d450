import { allUsers, type Profile } from '../accounts/users.js';
import { type Actor, adminAction } from '../audit.js';
import type { Store } from '../judge.js';
import { notFound } from '../refusal.js';
import type { Flag } from '../storage/database.js';

export interface Course {
  id: number;
  title: string;
  archived: Flag;
}

export interface Enrolment {
  sections: string[];
  /** The roster's cell as it was written, such as "A and B". */
  section: string;
}

export type Student = Profile & Enrolment;

/** Newest first. */
export function allCourses(store: Store): Course[] {
  return store.db.cached(['courses'], 'courses', () => store.db.all('SELECT * FROM courses ORDER BY id DESC'));
}

export function currentCourses(store: Store): Course[] {
  return allCourses(store).filter(({ archived }) => !archived);
}

export function courseById(store: Store, id: number): Course {
  const course = allCourses(store).find((candidate) => candidate.id === id);
  if (!course) throw notFound('course');
  return course;
}

export function createCourse(store: Store, admin: Actor, title: string): Course {
  return adminAction(store, admin, `Created the course "${title}"`, () =>
    courseById(store, store.db.run('INSERT INTO courses (title) VALUES (?)', title)),
  );
}

export function renameCourse(store: Store, admin: Actor, course: Course, title: string): void {
  adminAction(store, admin, `Renamed the course "${course.title}" to "${title}"`, () =>
    store.db.run('UPDATE courses SET title = ? WHERE id = ?', title, course.id),
  );
}

export function storeArchived(store: Store, course: Course, archived: boolean): void {
  store.db.run('UPDATE courses SET archived = ? WHERE id = ?', Number(archived), course.id);
}

/** The ids of the users all of whose courses are archived. */
export function formerMembers(store: Store): Set<number> {
  return store.db.cached(['courses', 'members'], 'former members', () => {
    const rows = store.db.all<{ userId: number }>(
      'SELECT userId FROM members JOIN courses ON id = courseId GROUP BY userId HAVING min(archived)',
    );
    return new Set(rows.map(({ userId }) => userId));
  });
}

/** By user id. */
export function enrolmentsOf(store: Store, courseId: number): Map<number, Enrolment> {
  return store.db.cached(['members'], `enrolments ${courseId}`, () => {
    const rows = store.db.all<{ userId: number; sections: string; section: string }>(
      "SELECT userId, sections, section FROM members WHERE courseId = ? AND role = 'student'",
      courseId,
    );
    return new Map(rows.map(({ userId, sections, section }) => [userId, { sections: JSON.parse(sections), section }]));
  });
}

/** In the order of their user names. */
export function studentsOf(store: Store, courseId: number, among = allUsers(store)): Student[] {
  const enrolments = enrolmentsOf(store, courseId);
  return among.flatMap((user) => {
    const enrolment = enrolments.get(user.id);
    return enrolment ? { section: enrolment.section, sections: enrolment.sections, ...user } : [];
  });
}

/** By user id: the section cell of each student, from the newest course that they are in. */
export function latestSections(store: Store): Map<number, string> {
  const rows = store.db.all<{ userId: number; section: string }>(
    "SELECT userId, section FROM members WHERE role = 'student' ORDER BY courseId",
  );
  return new Map(rows.map(({ userId, section }) => [userId, section]));
}

export function enrol(store: Store, course: Course, userId: number, { sections, section }: Enrolment): void {
  store.db.run(
    `INSERT INTO members (courseId, userId, sections, section) VALUES (?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET sections = excluded.sections, section = excluded.section`,
    course.id,
    userId,
    JSON.stringify(sections),
    section,
  );
}

export function dropStudent(store: Store, course: Course, userId: number): void {
  store.db.run('DELETE FROM members WHERE courseId = ? AND userId = ?', course.id, userId);
}
