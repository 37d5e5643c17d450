// An assistant is a member of a course who helps to run its rounds, and takes part in none of them.
import { type Profile, type User, userById, type Viewer } from '../accounts/users.js';
import type { Store } from '../judge.js';
import type { Course } from './courses.js';

interface Post {
  courseId: number;
  userId: number;
}

function allPosts(store: Store): Post[] {
  return store.db.cached(['members'], 'assistants', () =>
    store.db.all("SELECT courseId, userId FROM members WHERE role = 'assistant'"),
  );
}

/** Admins, and the course's assistants. What belongs to no course, as practice does, has only admins. */
export function isStaff(store: Store, viewer: Viewer, courseId: number | null | undefined): boolean {
  return (
    viewer?.admin === 1 || allPosts(store).some((post) => post.userId === viewer?.id && post.courseId === courseId)
  );
}

export function isStaffAnywhere(store: Store, user: User): boolean {
  return user.admin === 1 || allPosts(store).some(({ userId }) => userId === user.id);
}

export function assistantsOf(store: Store, course: Course): Profile[] {
  return allPosts(store).flatMap(({ courseId, userId }) => (courseId === course.id ? userById(store, userId) : []));
}

export function storeAssistant(store: Store, course: Course, userId: number, assists: boolean): void {
  if (assists) store.db.run("REPLACE INTO members VALUES (?, ?, 'assistant', '[]', '')", course.id, userId);
  else store.db.run("DELETE FROM members WHERE courseId = ? AND userId = ? AND role = 'assistant'", course.id, userId);
}
