export { matchOutputFiles } from './match-outputs.js';
export { pairTestcaseFiles, type TestcaseFiles } from './pair-testcases.js';
export { testcaseNameFault } from './testcase-name.js';
