import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';
import { BrandOrigins } from '../auth/brand-origins.js';
import { Settings } from '../config/settings.js';

/** The paths of the pages that a link with a token opens, and that a brand may frame. */
export const FRAMED_PAGES = { table: '/', round: '/round' } as const;

/** Makes the links to the pages. A link never comes from the Host header, which the client chooses. */
@Injectable()
export class PageUrls implements OnModuleInit {
  private ownUrl = '';

  constructor(
    private readonly settings: Settings,
    private readonly host: HttpAdapterHost,
    private readonly brandOrigins: BrandOrigins,
  ) {}

  /** Saves the server's address. A server that is stopping reports none, but still finishes its requests. */
  onModuleInit(): void {
    const fastify = this.host.httpAdapter.getInstance<FastifyInstance>();
    fastify.server.once('listening', () => {
      this.ownUrl = fastify.listeningOrigin.replace(/\/\/(0\.0\.0\.0|\[::\]):/, '//localhost:');
    });
  }

  /** The token is in the fragment, which a browser sends to no server. */
  withToken(page: keyof typeof FRAMED_PAGES, brandId: string | null, token: string): string {
    const query = brandId ? `?brand=${encodeURIComponent(this.brandOrigins.signBrandId(brandId))}` : '';
    return `${this.settings.publicUrl ?? this.ownUrl}${FRAMED_PAGES[page]}${query}#token=${token}`;
  }
}
