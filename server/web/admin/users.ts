import { type Request, type Response, Router } from 'express';
import { z } from 'zod';
import { LIFETIMES, revokeAll, tokensOf } from '../../accounts/credentials.js';
import { makeSignInLinks, resetPassword, type SignInLink } from '../../accounts/manage.js';
import { allUsers, nameKey, type Profile, userById } from '../../accounts/users.js';
import { currentCourses, formerMembers, latestSections, studentsOf } from '../../courses/courses.js';
import type { Judge } from '../../judge.js';
import { Refusal } from '../../refusal.js';
import { changeAccount } from '../../workflows/accounts.js';
import { askFirst, type Wording } from '../ask-first.js';
import { choice, id, optionalText, parse } from '../fields.js';
import { showOnce } from '../once.js';
import { adminOf, idParam, LIST_ROWS, numberedPager, originOf, PAGE_QUERY, type Pager } from '../request.js';
import { form, type Handler, type Page, render } from '../views.js';
import { rosterPage } from './roster.js';

const SEARCH = PAGE_QUERY.extend({ q: optionalText('The search', 200) });
const CHANGE = z.object({ change: choice('The change', ['disable', 'enable', 'promote', 'demote']) });
const LINKS = z.object({
  format: choice('The format', ['print', 'csv']).default('print'),
  course: id('The course').optional(),
});

function questionsAbout(name: string): Record<'promote' | 'demote' | 'reset', Wording> {
  return {
    promote: {
      question: `Make ${name} an admin?`,
      consequences: [
        'They will see every answer, submission and grade, and can change anything, your account included.',
        'They will leave the leaderboards, and their submissions will no longer count.',
      ],
      button: 'Make admin',
    },
    demote: {
      question: `Take the admin rights from ${name}?`,
      consequences: ['The admin pages close to them at once. Only another admin can give the rights back.'],
      button: 'Unmake admin',
    },
    reset: {
      question: `Reset the password of ${name}?`,
      consequences: [
        'Their password, sessions, API tokens and earlier sign-in links stop working at once.',
        'You get a new sign-in link, which you must hand to them.',
      ],
      button: 'Reset password',
    },
  };
}

export interface UsersView extends Page {
  users: (Profile & { section: string | undefined; canReset: boolean })[];
  pager: Pager;
}

export interface LinksView extends Page {
  links: (Profile & { section: string | undefined; url: string })[];
  onlyHere: boolean;
  expiresAt: number;
}

export function userAdmin(judge: Judge): Router {
  const router = Router();

  const usersPage: Handler = (req, res) => {
    const { q, page } = parse(SEARCH, req.query);
    const sections = latestSections(judge);
    const former = formerMembers(judge);
    // Not in SQL, since SQLite knows the letter case of ASCII only.
    const users = allUsers(judge)
      .filter(({ id, admin }) => q || admin || !former.has(id))
      .map((user) => ({ ...user, section: sections.get(user.id) }))
      .filter(({ name, fullName, email, studentId, section }) =>
        nameKey([name, fullName, email, studentId, section].join(' ')).includes(nameKey(q)),
      )
      .slice((page - 1) * LIST_ROWS);
    render(req, res, 'admin/users', {
      title: 'Users',
      menu: 'admin',
      users: users
        .slice(0, LIST_ROWS)
        .map((user) => ({ ...user, canReset: !user.disabled && user.id !== req.viewer?.id })),
      pager: numberedPager(req, page, users.length > LIST_ROWS),
      values: { q },
    });
  };
  router.get('/admin/users', usersPage);

  router.post(
    '/admin/users/:id',
    form(usersPage, (req, res) => {
      const user = userById(judge, idParam(req, 'id'));
      const { change } = parse(CHANGE, req.body);
      if (change === 'promote' || change === 'demote') askFirst(req, questionsAbout(user.name)[change]);
      changeAccount(judge, adminOf(req), user, change);
      res.redirect(
        303,
        user.id === req.viewer?.id ? '/' : `/admin/users?done=saved&q=${encodeURIComponent(user.name)}`,
      );
    }),
  );

  async function sendLinks(
    req: Request,
    res: Response,
    from: string,
    make: () => SignInLink[] | Promise<SignInLink[]>,
  ): Promise<unknown> {
    const { format } = parse(LINKS, req.body);
    const origin = originOf(req);
    const sections = latestSections(judge);
    const links = (await make()).map((user) => ({
      ...user,
      section: sections.get(user.id),
      url: `${origin}/sign-in#${user.secret}`,
    }));
    const onlyHere = /^(localhost|127\.|\[::1\])/.test(req.hostname);
    const expiresAt = judge.clock() + LIFETIMES.link;
    return showOnce(req, res, from, async (req, res) => {
      if (format === 'print')
        return render(req, res, 'admin/links', { title: 'Sign-in links', menu: 'admin', links, onlyHere, expiresAt });
      const { writeCsv } = await import('../../files/csv.js');
      const rows = links.map(({ name, fullName, email, section, url }) => [name, fullName, email, section ?? '', url]);
      res
        .attachment('sign-in-links.csv')
        .send(writeCsv([['Username', 'Name', 'Email', 'Section', 'Sign-in link'], ...rows]));
    });
  }
  router.post(
    '/admin/users/:id/link',
    form(usersPage, (req, res) => {
      const user = userById(judge, idParam(req, 'id'));
      const isReset = user.hasPassword || tokensOf(judge, user).length > 0;
      if (isReset) askFirst(req, questionsAbout(user.name).reset);
      return sendLinks(req, res, '/admin/users', () => {
        if (isReset) return resetPassword(judge, adminOf(req), user);
        revokeAll(judge, user.id, 'link');
        return makeSignInLinks(judge, adminOf(req), [user]);
      });
    }),
  );

  router.post(
    '/admin/sign-in-links',
    form(rosterPage(judge), (req, res) => {
      const courseId = parse(LINKS, req.body).course ?? currentCourses(judge)[0]?.id;
      const students = (courseId ? studentsOf(judge, courseId) : [])
        .filter(({ hasPassword, disabled }) => !hasPassword && !disabled)
        .sort((first, second) => first.section.localeCompare(second.section));
      if (students.length === 0)
        throw new Refusal('Every student on the roster has a password. Reset one from the list of users.');
      return sendLinks(req, res, '/admin/roster', () => makeSignInLinks(judge, adminOf(req), students));
    }),
  );

  return router;
}
