import { applyDecorators, HttpCode, SetMetadata, type Type } from '@nestjs/common';
import { ApiExtension, ApiExtraModels, ApiOperation, ApiResponse, getSchemaPath } from '@nestjs/swagger';
import type { RefusalCode, KeyScope } from '#casino';
import type { Role } from './caller.js';

export const PUBLIC = 'public';
export const OPERATOR: Role[] = ['operator'];
export const STAFF: Role[] = ['operator', 'auditor'];
export const OPERATOR_OR_ACCOUNT: Role[] = ['operator', 'account'];
/** A link's token is not among these. A route takes one only if it names the role `link`. */
export const ALL_ROLES: Role[] = ['operator', 'auditor', 'account'];

/** A page of history says where the archive's cut is. */
type Body = Type | { pageOf: Type; isHistory?: true };

export interface RouteOptions {
  access: Role[] | typeof PUBLIC;
  /** A key that was made through the API needs one of these. Without any, the route is closed to such keys. */
  scopes?: KeyScope[];
  summary: string;
  description?: string;
  status?: 200 | 201 | 204;
  /** The body of the response: one JSON object, or a page of them. */
  response?: Body;
  /** The text media types that the route can send, as well as JSON or instead of it. */
  text?: string[];
  /** The route's own refusals. `describeOperation` adds those that every route of its kind can give. */
  refusals?: RefusalCode[];
  /** Whether a token may come in `?access_token=`. A browser's `EventSource` cannot set headers. */
  takesTokenInQuery?: boolean;
  /** Whether a token of the session in the path passes, even if it has expired or ended. The request then has no caller. */
  takesEndedToken?: boolean;
}

export const ROUTE_OPTIONS = Symbol('route options');

function schemaOf(body: Body): object {
  if (!('pageOf' in body)) return { $ref: getSchemaPath(body) };
  const data = { type: 'array', items: schemaOf(body.pageOf) };
  const nextCursor = { type: 'string', nullable: true, description: 'Null on the last page.' };
  const archivedBefore = {
    type: 'string',
    format: 'date-time',
    nullable: true,
    description:
      'History before this time is in the archive, and a list with no `from` starts here. It is null if nothing is archived.',
  };
  const properties = { data, nextCursor, ...(body.isHistory && { archivedBefore }) };
  return { type: 'object', required: Object.keys(properties), properties };
}

/** Says who may use a route, and documents it. A route without this is closed to all. */
export function Route(options: RouteOptions): MethodDecorator {
  const { access, summary, description, status = 200, text = [], refusals = [] } = options;
  const body = options.response;
  const content = {
    ...(body && { 'application/json': { schema: schemaOf(body) } }),
    ...Object.fromEntries(text.map((type) => [type, { schema: { type: 'string' } }])),
  };
  return applyDecorators(
    SetMetadata(ROUTE_OPTIONS, options),
    HttpCode(status),
    ApiOperation({ summary, description }),
    ApiExtraModels(...(body ? ['pageOf' in body ? body.pageOf : body] : [])),
    ApiResponse({
      status,
      description: status === 201 ? 'Created' : 'Done',
      ...(status !== 204 && { content }),
    }),
    ApiExtension('x-roles', access === PUBLIC ? [] : access),
    ApiExtension('x-scopes', options.scopes ?? []),
    ApiExtension('x-refusals', refusals),
  );
}
