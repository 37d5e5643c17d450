import { type Request, type Response, Router } from 'express';
import { z } from 'zod';
import { LIFETIMES } from '../../accounts/credentials.js';
import { changeUser, makeSignInLinks, resetPassword, type SignInLink } from '../../accounts/manage.js';
import { searchUsers, userById } from '../../accounts/users.js';
import type { Judge } from '../../judge.js';
import { Refusal } from '../../refusal.js';
import { type Choice, heldRoster, holdRoster, importRoster, movesOf, planImport } from '../../roster/import.js';
import { allSections, studentsWithoutPassword } from '../../roster/sections.js';
import { roundsLeft } from '../../rounds/participants.js';
import { checkbox, choice, optionalText, parse, ticked } from '../fields.js';
import { adminOf, idParam, LIST_ROWS, numberedPager, originOf, PAGE_QUERY, param } from '../request.js';
import { withUploads } from '../uploads.js';
import { form, type Handler, redirectDone, render } from '../views.js';

const SEARCH = PAGE_QUERY.extend({ q: optionalText('The search', 200) });
const CHANGE = z.object({ change: choice('The change', ['disable', 'enable', 'promote', 'demote']) });
const LINKS = z.object({ format: choice('The format', ['print', 'csv']).default('print') });
const IMPORT = z.object({
  closeRegistration: checkbox,
  /** "ROW CHOICE" for each name that someone has already registered. */
  taken: ticked.pipe(
    z.array(z.string().regex(/^\d+ (skip|keep|reclaim)$/, 'Choose what to do with each registered name.')),
  ),
});

const OUTCOMES = {
  create: 'created',
  update: 'updated',
  same: 'unchanged',
  taken: 'as you choose above',
  admin: 'skipped: an admin',
};

export function userAdmin(judge: Judge): Router {
  const router = Router();

  const usersPage: Handler = (req, res) => {
    const { q, page } = parse(SEARCH, req.query);
    const users = searchUsers(judge, q, (page - 1) * LIST_ROWS, LIST_ROWS + 1);
    render(req, res, 'admin/users', {
      title: 'Users',
      menu: 'admin',
      users: users.slice(0, LIST_ROWS),
      pager: numberedPager(req, page, users.length > LIST_ROWS),
      values: { q },
    });
  };
  router.get('/admin/users', usersPage);

  router.post(
    '/admin/users/:id',
    form(usersPage, (req, res) => {
      const user = userById(judge, idParam(req, 'id'));
      changeUser(judge, adminOf(req), user, parse(CHANGE, req.body).change);
      res.redirect(
        303,
        user.id === req.viewer?.id ? '/' : `/admin/users?done=saved&q=${encodeURIComponent(user.name)}`,
      );
    }),
  );

  async function sendLinks(req: Request, res: Response, make: () => SignInLink[]): Promise<void> {
    const { format } = parse(LINKS, req.body);
    const origin = originOf(req);
    const links = make().map((user) => ({
      ...user,
      url: `${origin}/sign-in/${user.secret}`,
    }));
    if (format === 'print') {
      const onlyHere = /^(localhost|127\.|\[::1\])/.test(req.hostname);
      return render(req, res, 'admin/links', {
        title: 'Sign-in links',
        menu: 'admin',
        links,
        onlyHere,
        expiresAt: judge.clock() + LIFETIMES.link,
      });
    }
    const { writeCsv } = await import('../../files/csv.js');
    const rows = links.map(({ name, fullName, email, section, url }) => [name, fullName, email, section ?? '', url]);
    res
      .attachment('sign-in-links.csv')
      .send(writeCsv([['Username', 'Name', 'Email', 'Section', 'Sign-in link'], ...rows]));
  }
  router.post(
    '/admin/users/:id/link',
    form(usersPage, (req, res) =>
      sendLinks(req, res, () => resetPassword(judge, adminOf(req), userById(judge, idParam(req, 'id')))),
    ),
  );

  const rosterPage: Handler = (req, res) => {
    const sections = allSections(judge);
    render(req, res, 'admin/roster', {
      title: 'Roster',
      menu: 'admin',
      sections,
      waiting: sections.reduce((sum, section) => sum + section.withoutPassword, 0),
    });
  };
  router.get('/admin/roster', rosterPage);
  router.post(
    '/admin/roster',
    form(rosterPage, async (req, res) => {
      const id = await withUploads(judge, req, { files: ['roster'] }, (received) =>
        holdRoster(judge, received.files('roster')[0]),
      );
      res.redirect(303, `/admin/roster/${id}`);
    }),
  );
  router.post(
    '/admin/sign-in-links',
    form(rosterPage, (req, res) => {
      const students = studentsWithoutPassword(judge);
      if (students.length === 0)
        throw new Refusal('Every student on the roster has a password. Reset one from the list of users.');
      return sendLinks(req, res, () => makeSignInLinks(judge, adminOf(req), students));
    }),
  );

  const previewPage: Handler = (req, res) => {
    const roster = heldRoster(judge, param(req, 'id'));
    const plan = planImport(judge, roster);
    const withAction = (wanted: string): object[] => plan.filter(({ action }) => action === wanted);
    render(req, res, 'admin/roster-preview', {
      title: 'Roster preview',
      menu: 'admin',
      roster,
      plan,
      outcomes: OUTCOMES,
      roundsLeft: roundsLeft(judge, movesOf(plan)),
      taken: withAction('taken'),
      counts: {
        create: withAction('create').length,
        update: withAction('update').length,
        same: withAction('same').length,
      },
      values: { closeRegistration: 1 },
    });
  };
  router.get('/admin/roster/:id', previewPage);
  router.post(
    '/admin/roster/:id',
    form(previewPage, async (req, res) => {
      const { closeRegistration, taken } = parse(IMPORT, req.body);
      const choices = new Map(taken.map((value) => [Number.parseInt(value, 10), value.split(' ')[1] as Choice]));
      await importRoster(judge, adminOf(req), param(req, 'id'), choices, closeRegistration === 1);
      redirectDone(res, '/admin/roster', 'imported');
    }),
  );

  return router;
}
