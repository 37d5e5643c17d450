export type RosterShape = 'plain' | 'canvas' | 'moodle';

/** The titles of each column, in lower case and with letters only. Of two that are present, the earlier counts. */
const TITLES = {
  username: ['username', 'sisloginid', 'loginid', 'login', 'loginname', 'netid', 'user', 'userid', 'account'],
  fullName: ['fullname', 'name', 'studentname', 'student', 'displayname'],
  firstName: ['firstname', 'givenname', 'forename', 'first'],
  lastName: ['lastname', 'surname', 'familyname', 'last'],
  email: ['email', 'emailaddress', 'mail', 'studentemail'],
  section: ['section', 'sections', 'group', 'groups', 'class'],
  password: ['password'],
  studentId: ['sisuserid', 'idnumber', 'studentid', 'studentnumber', 'id'],
  canvasId: ['canvasid'],
};
export type Field = keyof typeof TITLES;

export interface Header {
  shape: RosterShape;
  columns: Map<Field, number>;
}

export function readHeader(cells: string[]): Header {
  const titles = cells.map((cell) => cell.toLowerCase().replace(/[^\p{L}]/gu, ''));
  const has = (title: string): boolean => titles.includes(title);
  const canvas = has('sisloginid') || has('sisuserid');
  if (canvas && has('id')) titles[titles.indexOf('id')] = 'canvasid';

  const columns = new Map<Field, number>();
  for (const [field, known] of Object.entries(TITLES)) {
    const title = known.find(has);
    if (title) columns.set(field as Field, titles.indexOf(title));
  }
  // Beside a first name, "Name" is the rest of it.
  const name = columns.get('fullName');
  if (name !== undefined && titles[name] === 'name' && columns.has('firstName') !== columns.has('lastName')) {
    columns.set(columns.has('firstName') ? 'lastName' : 'firstName', name).delete('fullName');
  }

  const moodle = has('emailaddress') && ['firstname', 'lastname', 'surname', 'identifier'].some(has);
  const email = columns.get('email');
  if (moodle && email !== undefined && !columns.has('username')) columns.set('username', email);
  return { shape: canvas ? 'canvas' : moodle ? 'moodle' : 'plain', columns };
}
