// The view model of each template. .ci/check-templates.mjs checks that a template reads only what its model has.
import type { Page, RequestView } from './views.js';

/** What `render` takes, by the template's name in views/pages/. */
export interface Pages {
  account: import('./pages/account.js').AccountView;
  'answer-questions': import('./pages/questions.js').AnswerQuestionsView;
  'ask-first': import('./errors.js').AskFirstView;
  error: import('./errors.js').ErrorView;
  lab: import('./pages/lab.js').LabView;
  leaderboard: import('./pages/leaderboard.js').LeaderboardView;
  login: Page;
  problem: import('./pages/problem.js').ProblemView;
  questions: import('./pages/questions.js').QuestionsView;
  register: Page;
  round: import('./pages/home.js').RoundView;
  setup: Page;
  'sign-in': import('./pages/account.js').SignInView;
  submission: import('./pages/submissions.js').SubmissionView;
  'admin/audit': import('./admin/site.js').AuditView;
  'admin/copies': import('./admin/site.js').CopiesView;
  'admin/course-settings': import('./admin/course-settings.js').CourseSettingsView;
  'admin/draft': import('./admin/new-testcases.js').DraftView;
  'admin/export': import('./admin/grades.js').ExportView;
  'admin/generate': import('./admin/problem-page.js').ProblemTab;
  'admin/gradebook': import('./admin/gradebook.js').GradebookView;
  'admin/grades': import('./admin/grades.js').GradesView;
  'admin/import-preview': import('./admin/packages.js').ImportPreviewView;
  'admin/import-problem': Page;
  'admin/links': import('./admin/users.js').LinksView;
  'admin/new-problem': Page;
  'admin/overview': import('./admin/site.js').OverviewView;
  'admin/problem-settings': import('./admin/problems.js').ProblemSettingsView;
  'admin/program': import('./admin/programs.js').ProgramView;
  'admin/program-build': import('./admin/programs.js').BuildView;
  'admin/programs': import('./admin/programs.js').ProgramsView;
  'admin/rejudge': import('./admin/rejudges.js').RejudgeView;
  'admin/roster': import('./admin/roster.js').RosterView;
  'admin/roster-preview': import('./admin/roster-preview.js').RosterPreviewView;
  'admin/round': import('./admin/round-run.js').RunView;
  'admin/round-copies': import('./admin/round-run.js').RoundCopiesView;
  'admin/round-settings': import('./admin/rounds.js').RoundSettingsView;
  'admin/statement': import('./admin/problems.js').StatementEditorView;
  'admin/strength': import('./admin/new-testcases.js').StrengthView;
  'admin/student-work': import('./admin/student-work.js').StudentWorkView;
  'admin/testcase': import('./admin/testcase.js').TestcaseView;
  'admin/testcases': import('./admin/new-testcases.js').TestcasesView;
  'admin/try-it': import('./admin/try-it.js').TryItView;
  'admin/users': import('./admin/users.js').UsersView;
}

type PagesByPath = { [Name in keyof Pages as `pages/${Name}`]: Pages[Name] & RequestView };

/** What `renderView` takes, by the template's path in views/. A partial that only templates include needs no line. */
export interface Views extends PagesByPath {
  'layouts/projector': import('./pages/projector.js').ProjectorView;
  'layouts/site': import('./views.js').SiteView;
  'pages/home': import('./pages/home.js').HomeView;
  'pages/my-grades': import('./pages/my-grades.js').MyGradesView;
  'pages/submissions': import('./pages/submission-list.js').SubmissionsView;
  'partials/board-row': import('./pages/leaderboard.js').BoardRowView;
  'partials/card': import('./pages/home.js').CardView;
  'partials/explanation': import('./pages/explanations.js').ExplanationView;
  'partials/grade-row': import('./pages/my-grades.js').BreakdownView;
  'partials/hidden-fields': import('./views.js').HiddenFieldsView;
  'partials/plot': import('./pages/plot.js').Plot;
  'partials/problem-choice': import('./admin/rounds.js').ProblemChoiceView;
  'partials/round-bar': import('./pages/round-bar.js').RoundBar;
  'partials/statement': import('./pages/problem.js').StatementPartView;
  'partials/submit-form': import('./pages/problem.js').SubmitFormView;
  'partials/testcase-table': import('./pages/testcase-table.js').TestcaseTableView;
}
