import type { Query } from '#api/database/query';
import type { RowChange } from '#casino';

// The quotes in users' text are escaped, so that text cannot match.
const ACCOUNT_OF_RECORD = /"accountId":"([^"]+)"/;

/**
 * An account's brand is logged only when the account is opened, which may be before the cut. So a replay from the cut
 * takes it from the account's row, and expects it in the account's other rows and in the totals.
 */
export class AccountBrands {
  private readonly brandIds = new Map<string, string | null>();

  constructor(private readonly query: Query) {}

  /** Must be called with the texts of records before they are replayed. */
  async loadFor(texts: string[]): Promise<void> {
    const ids = new Set(texts.flatMap((text) => ACCOUNT_OF_RECORD.exec(text)?.[1] ?? []));
    const accounts = await this.query<{ id: string; brandId: string | null }>(
      'SELECT id, "brandId" FROM account WHERE id = ANY ($1::text[])',
      [[...ids].filter((id) => !this.brandIds.has(id))],
    );
    for (const { id, brandId } of accounts) this.brandIds.set(id, brandId);
  }

  withBrand(change: RowChange): RowChange {
    const [table, row] = change;
    if (!('accountId' in row && 'brandId' in row)) return change;
    const brandId = this.brandIds.get(row.accountId ?? '') ?? null;
    return brandId === row.brandId ? change : ([table, { ...row, brandId }] as RowChange);
  }
}
