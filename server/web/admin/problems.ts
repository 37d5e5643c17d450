import { Router } from 'express';
import { z } from 'zod';
import type { Judge } from '../../judge.js';
import { LIMITS } from '../../limits.js';
import { attachFiles, canBeShown, removeAttachment } from '../../problems/attachments.js';
import { attachmentsOf } from '../../problems/problems.js';
import { statementView } from '../../workflows/presentation.js';
import { createProblem, editProblem } from '../../workflows/problems.js';
import { checkbox, choice, optionalText, parse, text } from '../fields.js';
import { adminOf, problemFor } from '../request.js';
import { withUploads } from '../uploads.js';
import { form, type Handler, redirectDone, render } from '../views.js';
import { adminUrl, renderProblemTab } from './problem-page.js';

const SLUG = z.object({ slug: text('The short name', 40) });
const title = text('The title', 120);
const STATEMENT = z.object({
  title,
  statement: optionalText('The statement', LIMITS.statementCharacters).transform((markdown) =>
    markdown.replaceAll('\r\n', '\n'),
  ),
  action: choice('The action', ['save', 'preview']).default('save'),
});
const RULES = z.object({
  published: checkbox,
  strict: checkbox,
  flags: optionalText('The flags', 200).transform((flags) => flags.trim()),
  lab: choice('The lab', ['limited', 'unlimited', 'off']).default('limited'),
});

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

  function statementPage(edited?: { title: string; statement: string }): Handler {
    return async (req, res) => {
      const problem = problemFor(judge, req);
      const values = edited ?? problem;
      const attachments = attachmentsOf(judge, problem);
      const { statementFaults } = await import('../../problems/statement.js');
      renderProblemTab(judge, req, res, problem, 'statement', {
        values,
        preview: await statementView({ ...problem, ...values }, attachments, `/problems/${problem.slug}`),
        faults: statementFaults(values.statement, attachments),
        unsaved: Boolean(edited),
        attachments: attachments.map(({ name }) => ({
          name,
          // In angle brackets, a name may hold spaces and round brackets.
          markdown: canBeShown(name) && `![what it shows](${/^[\w.-]+$/.test(name) ? name : `<${name}>`})`,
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
        await attachFiles(judge, adminOf(req), problem, received.files('attachments'));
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
