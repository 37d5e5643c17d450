import { Router } from 'express';
import { z } from 'zod';
import type { Judge } from '../../judge.js';
import { attachFiles, removeAttachment } from '../../problems/attachments.js';
import { attachmentsOf } from '../../problems/problems.js';
import { statementHtml } from '../../workflows/presentation.js';
import { createProblem, editProblem } from '../../workflows/problems.js';
import { sendStream } from '../downloads.js';
import { checkbox, choice, optionalText, parse, text } from '../fields.js';
import { adminOf, problemFor } from '../request.js';
import { withUploads } from '../uploads.js';
import { form, type Handler, redirectDone, render } from '../views.js';
import { adminUrl, renderProblemTab } from './problem-page.js';

const SLUG = z.object({ slug: text('The short name', 40) });
const title = text('The title', 120);
const STATEMENT = z.object({
  title,
  statement: optionalText('The statement', 200_000).transform((markdown) => markdown.replaceAll('\r\n', '\n')),
  action: choice('The action', ['save', 'preview']).default('save'),
});
const RULES = z.object({
  published: checkbox,
  strict: checkbox,
  flags: optionalText('The flags', 200).transform((flags) => flags.trim()),
  lab: choice('The lab', ['limited', 'unlimited', 'off']).default('limited'),
});

/** Packages need a YAML parser, which start-up goes without. */
const transfer = (): Promise<typeof import('../../workflows/transfer.js')> => import('../../workflows/transfer.js');

export function problemAdmin(judge: Judge): Router {
  const router = Router();

  const newPage: Handler = (req, res) => render(req, res, 'admin/new-problem', { title: 'New problem', menu: 'admin' });
  router.get('/admin/new-problem', newPage);
  router.post(
    '/admin/new-problem',
    form(newPage, (req, res) => {
      const fields = parse(SLUG.extend({ title }), req.body);
      res.redirect(303, `${adminUrl(createProblem(judge, adminOf(req), fields.slug, fields.title))}/statement`);
    }),
  );

  const importPage: Handler = (req, res) =>
    render(req, res, 'admin/import-problem', { title: 'Import a package', menu: 'admin' });
  router.get('/admin/import-problem', importPage);
  router.post(
    '/admin/import-problem',
    form(importPage, async (req, res) => {
      const { importPackage } = await transfer();
      const imported = await withUploads(judge, req, { files: ['files'] }, async (received) =>
        importPackage(judge, adminOf(req), parse(SLUG, req.body).slug, await received.unpacked('files')),
      );
      renderProblemTab(judge, req, res.status(201), imported.problem, 'imported', imported);
    }),
  );

  router.get('/admin/problems/:slug/export', async (req, res) => {
    const problem = problemFor(judge, req);
    const { exportProblem } = await transfer();
    await sendStream(res.attachment(`${problem.slug}.zip`), exportProblem(judge, problem));
  });

  function statementPage(edited?: { title: string; statement: string }): Handler {
    return async (req, res) => {
      const problem = problemFor(judge, req);
      const values = edited ?? problem;
      const preview = await statementHtml(problem, values.statement, `/problems/${problem.slug}`);
      renderProblemTab(judge, req, res, problem, 'statement', {
        values,
        preview,
        unsaved: Boolean(edited),
        attachments: attachmentsOf(judge, problem).map(({ name }) => ({
          name,
          // In angle brackets, a name may hold spaces and round brackets.
          markdown: !/\.pdf$/i.test(name) && `![what it shows](${/^[\w.-]+$/.test(name) ? name : `<${name}>`})`,
        })),
      });
    };
  }
  router.get('/admin/problems/:slug/statement', statementPage());
  router.post(
    '/admin/problems/:slug/statement',
    form(statementPage(), (req, res) => {
      const problem = problemFor(judge, req);
      return withUploads(judge, req, { files: ['attachments'] }, async (received) => {
        const { action, ...edited } = parse(STATEMENT, req.body);
        await attachFiles(judge, adminOf(req), problem, await received.unpacked('attachments'));
        if (action === 'preview') return statementPage(edited)(req, res);
        editProblem(judge, adminOf(req), problemFor(judge, req), edited);
        return redirectDone(res, `${adminUrl(problem)}/statement`);
      });
    }),
  );
  router.post('/admin/problems/:slug/remove-file', (req, res) => {
    const problem = problemFor(judge, req);
    removeAttachment(judge, adminOf(req), problem, parse(z.object({ name: text('The file', 1000) }), req.body).name);
    redirectDone(res, `${adminUrl(problem)}/statement`);
  });

  const settingsPage: Handler = (req, res) => {
    const problem = problemFor(judge, req);
    renderProblemTab(judge, req, res, problem, 'problem-settings', { values: problem });
  };
  router.get('/admin/problems/:slug/settings', settingsPage);
  router.post(
    '/admin/problems/:slug/settings',
    form(settingsPage, (req, res) => {
      const problem = problemFor(judge, req);
      editProblem(judge, adminOf(req), problem, parse(RULES, req.body));
      redirectDone(res, `${adminUrl(problem)}/settings`);
    }),
  );

  return router;
}
