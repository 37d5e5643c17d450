import express, { type Express } from 'express';
import type { Judge } from '../judge.js';
import { notFound } from '../refusal.js';
import { settings } from '../settings.js';
import { courseAdmin } from './admin/course-settings.js';
import { gradebookPage } from './admin/gradebook.js';
import { gradeAdmin } from './admin/grades.js';
import { newTestcaseAdmin } from './admin/new-testcases.js';
import { packageAdmin } from './admin/packages.js';
import { problemAdmin } from './admin/problems.js';
import { programAdmin } from './admin/programs.js';
import { rejudgeAdmin } from './admin/rejudges.js';
import { rosterAdmin } from './admin/roster.js';
import { roundRunning } from './admin/round-run.js';
import { roundAdmin } from './admin/rounds.js';
import { siteAdmin } from './admin/site.js';
import { studentWorkPage } from './admin/student-work.js';
import { testcaseAdmin } from './admin/testcase.js';
import { tidyAdmin } from './admin/tidy.js';
import { tryItAdmin } from './admin/try-it.js';
import { userAdmin } from './admin/users.js';
import { API, apiRouter } from './api/router.js';
import { answerWithPage } from './errors.js';
import { refuseCrossSite, securityHeaders } from './guards.js';
import { actOnce, showResult } from './once.js';
import { accountPages } from './pages/account.js';
import { homePages } from './pages/home.js';
import { labPages } from './pages/lab.js';
import { leaderboardPages } from './pages/leaderboard.js';
import { myGradesPage } from './pages/my-grades.js';
import { picturePages } from './pages/pictures.js';
import { problemPages } from './pages/problem.js';
import { projectorPages } from './pages/projector.js';
import { questionPages } from './pages/questions.js';
import { submissionListPage } from './pages/submission-list.js';
import { submissionPages } from './pages/submissions.js';
import { readForm } from './read-form.js';
import { adminOf, userOf } from './request.js';
import { DOORS } from './return-path.js';
import { serviceRoutes } from './service.js';
import { readSession } from './session.js';

/** `trustProxy` is the number of proxies in front of the judge. */
export function createApp(judge: Judge, trustProxy: number): Express {
  const app = express().disable('x-powered-by').disable('etag').set('trust proxy', trustProxy);
  app.use(securityHeaders, serviceRoutes(judge));
  app.use((_req, res, next) => {
    // Classroom computers are shared: nothing personal may come back from the browser's cache after a logout.
    res.setHeader('Cache-Control', 'no-store');
    next();
  });
  app.use(API, apiRouter(judge));

  app.use(readSession(judge), refuseCrossSite);
  app.use(readForm, actOnce);
  app.use((req, res, next) => {
    const { loginRequired, registrationOpen } = settings(judge);
    res.locals.registrationOpen = registrationOpen;
    if (loginRequired && !DOORS.test(req.path)) userOf(req);
    next();
  });
  // These admit a course's assistants too, and each asks for itself. All else under /admin is for admins alone.
  for (const routes of [roundRunning, gradeAdmin, gradebookPage, studentWorkPage]) app.use(routes(judge));
  app.use('/admin', (req, _res, next) => {
    adminOf(req);
    next();
  });
  app.use(showResult);
  const pages = [
    problemPages,
    leaderboardPages,
    submissionListPage,
    submissionPages,
    picturePages,
    homePages,
    myGradesPage,
    labPages,
    accountPages,
  ];
  const roomPages = [questionPages, projectorPages];
  const classPages = [siteAdmin, userAdmin, rosterAdmin, roundAdmin, courseAdmin];
  const authorPages = [
    problemAdmin,
    programAdmin,
    tryItAdmin,
    packageAdmin,
    newTestcaseAdmin,
    testcaseAdmin,
    tidyAdmin,
    rejudgeAdmin,
  ];
  for (const routes of [...pages, ...roomPages, ...classPages, ...authorPages]) app.use(routes(judge));
  app.use(() => {
    throw notFound('page');
  });
  return app.use(answerWithPage);
}
