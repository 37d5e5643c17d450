// The kinds of field that forms, queries and the API are checked with. Each has a message fit to show a user.
import { z } from 'zod';
import { Refusal } from '../refusal.js';

export function text(label: string, max: number): z.ZodString {
  return z
    .string(`${label} is missing.`)
    .trim()
    .min(1, `${label} is missing.`)
    .max(max, `${label} can have at most ${max} characters.`);
}

export function optionalText(label: string, max: number): z.ZodDefault<z.ZodString> {
  return z.string(`${label} must be one text.`).max(max, `${label} can have at most ${max} characters.`).default('');
}

export function whole(label: string, min: number, max: number): z.ZodCoercedNumber {
  const message = `${label} must be a whole number from ${min} to ${max}.`;
  return z.coerce.number(message).int(message).min(min, message).max(max, message);
}

/** With a point or a comma. Undefined when the field was left empty. */
export function typedPoints(label: string): z.ZodType<number | undefined> {
  return optionalText(label, 10)
    .transform((typed) => typed.trim().replace(',', '.'))
    .refine((typed) => /^\d*(\.\d\d?)?$/.test(typed), `${label} is 0 or more, with at most two decimals, such as 72.5.`)
    .transform((typed) => (typed === '' ? undefined : Number(typed)));
}

export function id(label: string): z.ZodCoercedNumber {
  const message = `${label} must be given by its number.`;
  return z.coerce.number(message).int(message).positive(message);
}

export function choice<const Value extends string>(
  label: string,
  values: readonly Value[],
): z.ZodEnum<{ [Key in Value]: Key }> {
  return z.enum(values, `${label} must be one of: ${values.join(', ')}.`);
}

/** The values of the ticked boxes that share a name. A form adds an empty value, so that the name is always sent. */
export const ticked = z.preprocess((value) => [value ?? []].flat().filter((item) => item !== ''), z.array(z.string()));

export const checkbox = ticked.transform((values): 0 | 1 => (values.length > 0 ? 1 : 0));

/** A field that was left empty counts as absent, so its default applies. */
export function parse<Schema extends z.ZodType>(schema: Schema, fields: object | undefined): z.output<Schema> {
  const result = schema.safeParse(Object.fromEntries(Object.entries(fields ?? {}).filter(([, value]) => value !== '')));
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new Refusal(issue?.message ?? 'The form is not valid.', { field: issue?.path[0]?.toString() });
}
