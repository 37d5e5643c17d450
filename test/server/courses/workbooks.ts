import { zipOf } from '../files/samples.js';

const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

function sheetXml(cells: Record<string, string | number>): string {
  const rows = new Map<string, string>();
  for (const [at, value] of Object.entries(cells)) {
    const row = at.replace(/\D+/, '');
    const content = typeof value === 'number' ? `><v>${value}</v>` : ` t="inlineStr"><is><t>${value}</t></is>`;
    rows.set(row, `${rows.get(row) ?? ''}<c r="${at}"${content}</c>`);
  }
  return `<worksheet><sheetData>${[...rows].map(([row, xml]) => `<row r="${row}">${xml}</row>`).join('')}</sheetData></worksheet>`;
}

/** An .xlsx file. Each sheet gives its cells by address, in reading order. */
export function workbookOf(sheets: Record<string, Record<string, string | number>>): Promise<Buffer> {
  const each = (xml: (name: string) => string) => Object.keys(sheets).map(xml).join('');
  const listed = each((name) => `<sheet name="${name}" r:id="${name}"/>`);
  const related = each((name) => `<Relationship Id="${name}" Type="${RELATIONS}/worksheet" Target="${name}.xml"/>`);
  return zipOf({
    'xl/workbook.xml': `<workbook xmlns:r="${RELATIONS}"><sheets>${listed}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${related}</Relationships>`,
    ...Object.fromEntries(Object.entries(sheets).map(([name, cells]) => [`xl/${name}.xml`, sheetXml(cells)])),
  });
}
