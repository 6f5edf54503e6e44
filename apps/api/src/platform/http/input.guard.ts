import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum.js';
import type { FastifyRequest } from 'fastify';
import { readInput } from './input.js';
import { parseBody } from './json-body.js';

/**
 * Parses the body once the caller is known to be allowed. Where a handler takes no body or no query,
 * it refuses the fields that would otherwise be ignored.
 */
export class InputGuard implements CanActivate {
  private readonly argumentsByHandler = new Map<object, Set<RouteParamtypes>>();

  canActivate(context: ExecutionContext): boolean {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    if (!request.caller) return true;

    request.body = parseBody(request.body as Buffer | undefined, request.headers['content-type']);
    const taken = this.argumentsOf(context);
    if (!taken.has(RouteParamtypes.BODY) && request.body !== undefined) readInput(Object, request.body);
    if (!taken.has(RouteParamtypes.QUERY) && request.url.includes('?')) readInput(Object, request.query);
    return true;
  }

  private argumentsOf(context: ExecutionContext): Set<RouteParamtypes> {
    const handler = context.getHandler();
    let taken = this.argumentsByHandler.get(handler);
    if (!taken) {
      const declared = Reflect.getMetadata(ROUTE_ARGS_METADATA, context.getClass(), handler.name) as
        object | undefined;
      taken = new Set(Object.keys(declared ?? {}).map((key) => Number(key.split(':')[0])));
      this.argumentsByHandler.set(handler, taken);
    }
    return taken;
  }
}
