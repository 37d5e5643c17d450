// An assistant is a member of a course who helps to run its rounds, and takes part in none of them.
import type { Viewer } from '../accounts/users.js';
import type { Store } from '../judge.js';

interface Post {
  courseId: number;
  userId: number;
}

function allPosts(store: Store): Post[] {
  return store.db.cached(['members'], 'assistants', () =>
    store.db.all("SELECT courseId, userId FROM members WHERE role = 'assistant'"),
  );
}

export function assistedCourseIds(store: Store, viewer: Viewer): number[] {
  return allPosts(store).flatMap(({ courseId, userId }) => (userId === viewer?.id ? courseId : []));
}

/** Admins, and the course's assistants. What belongs to no course, as practice does, has only admins. */
export function isStaff(store: Store, viewer: Viewer, courseId: number | null | undefined): boolean {
  return (
    viewer?.admin === 1 || allPosts(store).some((post) => post.userId === viewer?.id && post.courseId === courseId)
  );
}
