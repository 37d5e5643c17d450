// What participants ask during a round, and what staff answer.
import type { User } from '../accounts/users.js';
import { type Actor, adminAction } from '../audit.js';
import type { Store } from '../judge.js';
import { LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import type { Flag } from '../storage/database.js';
import type { Round } from './rounds.js';

export interface Answer {
  answer: string;
  /** Whether every participant reads the question and its answer. They are never told who asked. */
  toAll: Flag;
}

export interface Question extends Answer {
  id: number;
  userId: number;
  user: string;
  at: number;
  /** The title of a problem, or empty. */
  about: string;
  text: string;
  /** Null while the question is open. */
  answeredAt: number | null;
}

/** Newest first. */
export function questionsOf(store: Store, round: Round): Question[] {
  return store.db.cached(['questions', 'users'], `questions ${round.id}`, () =>
    store.db.all(
      `SELECT questions.*, name AS user FROM questions JOIN users ON users.id = userId
       WHERE roundId = ? ORDER BY questions.id DESC`,
      round.id,
    ),
  );
}

export function isOpen({ answeredAt }: Question): boolean {
  return answeredAt === null;
}

export function ask(store: Store, round: Round, user: User, about: string, text: string): void {
  const waiting = questionsOf(store, round).filter((question) => question.userId === user.id && isOpen(question));
  if (waiting.length >= LIMITS.openQuestions)
    throw new Refusal(`You have ${waiting.length} questions with no answer yet. Ask again when one is answered.`, {
      status: 429,
    });
  store.db.run(
    'INSERT INTO questions (roundId, userId, at, about, text) VALUES (@roundId, @userId, @at, @about, @text)',
    { roundId: round.id, userId: user.id, at: store.clock(), about, text },
  );
}

/** Replaces any earlier answer. */
export function answerQuestion(store: Store, staff: Actor, round: Round, question: Question, given: Answer): void {
  const audience = given.toAll ? 'to all' : 'privately';
  adminAction(store, staff, `Answered ${question.user} ${audience} in "${round.title}": ${given.answer}`, () =>
    store.db.run('UPDATE questions SET answer = @answer, toAll = @toAll, answeredAt = @at WHERE id = @id', {
      ...given,
      at: store.clock(),
      id: question.id,
    }),
  );
}
