import type { OpenAPIObject } from '@nestjs/swagger';
import { type RefusalCode, REFUSALS, type KeyScope } from '#casino';
import type { Role } from '../auth/caller.js';
import { PROBLEM_TYPE } from '../http/problem.js';

export type Operation = NonNullable<OpenAPIObject['paths'][string]['get']> & {
  'x-roles'?: Role[];
  'x-scopes'?: KeyScope[];
  'x-refusals'?: RefusalCode[];
};

const header = (description: string): object => ({ description, schema: { type: 'string' } });

const IDEMPOTENCY_KEY = {
  name: 'Idempotency-Key',
  in: 'header',
  required: false,
  description:
    'Any text that is new for this request, such as a UUID. A repeated request gets the first response.',
  schema: { type: 'string', minLength: 1, maxLength: 255 },
} as const;

/** Returns the refusals that follow from the kind of route, so that no route has to list them. */
function commonRefusals(method: string, path: string, roles: Role[]): RefusalCode[] {
  if (roles.length === 0) return path.startsWith('/v1') ? ['unavailable'] : [];
  const codes: RefusalCode[] = ['invalid-request', 'unauthenticated', 'forbidden', 'unavailable'];
  if (path.includes('{')) codes.push('not-found');
  if (roles.includes('account') || roles.includes('link')) codes.push('rate-limited');
  if (method !== 'get') codes.push('too-large', 'unsupported-media-type');
  if (method === 'post') codes.push('request-in-progress', 'idempotency-key-reused');
  return codes;
}

function refusalResponses(codes: RefusalCode[]): Operation['responses'] {
  const statuses = new Set(codes.map((code) => REFUSALS[code][0]));
  const responseFor = (status: number): object => ({
    description: codes
      .filter((code) => REFUSALS[code][0] === status)
      .map((code) => `- \`${code}\`: ${REFUSALS[code][1]}.`)
      .join('\n'),
    ...((status === 429 || status === 503) && { headers: { 'Retry-After': header('Seconds to wait.') } }),
    content: { [PROBLEM_TYPE]: { schema: { $ref: '#/components/schemas/Problem' } } },
  });
  return Object.fromEntries(
    [...statuses].map((status) => [status, responseFor(status)]),
  ) as Operation['responses'];
}

/** Adds what follows from the `Route` decorator: roles, refusals and idempotency. */
export function describeOperation(method: string, path: string, operation: Operation): void {
  const { 'x-roles': roles = [], 'x-scopes': scopes = [], 'x-refusals': own = [] } = operation;
  const codes = [...new Set([...own, ...commonRefusals(method, path, roles)])];
  const forKeys = scopes.length > 0 ? ` **Scopes:** ${scopes.join(' or ')}.` : '';
  const access = roles.length > 0 ? `**Roles:** ${roles.join(', ')}.${forKeys}` : 'Open to all.';

  if (method === 'post') {
    operation.parameters = [...(operation.parameters ?? []), IDEMPOTENCY_KEY];
    const headers = {
      'Idempotent-Replayed': header('`true` when this is the stored response to a repeated request.'),
    };
    for (const response of Object.values(operation.responses)) Object.assign(response ?? {}, { headers });
  }
  operation['x-refusals'] = codes;
  operation.description = [operation.description, access].filter(Boolean).join('\n\n');
  operation.security = roles.length > 0 ? [{ bearer: [] }] : [];
  operation.responses = { ...operation.responses, ...refusalResponses(codes) };
}
