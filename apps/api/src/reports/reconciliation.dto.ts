import { ApiProperty } from '@nestjs/swagger';
import type { CsvLayout } from '../http/csv.js';
import { CURRENCY } from '../http/schemas.js';
import { ReportStart } from './report-start.dto.js';
import { Total } from './total.decorator.js';

/**
 * The service holds no balance for accounts in the casino's wallet, so those accounts have totals of their
 * own.
 */
export class ReconciliationLine {
  @ApiProperty(CURRENCY) currency!: string;
  @Total('This and the fields up to `difference` cover internal accounts.') openingBalance!: string;
  @Total() deposits!: string;
  @Total('This total is never negative.') withdrawals!: string;
  @Total('This total can be negative.') adjustments!: string;
  @Total('The stakes of all bets placed in the period, finished or not.') stakes!: string;
  @Total() payouts!: string;
  @Total() refunds!: string;
  @Total("The stakes of bets that were open at the period's end. They are not in the closing balance.")
  openStakes!: string;
  @Total() closingBalance!: string;
  @Total('The closing balance, less the opening balance and the movements. It should be 0.')
  difference!: string;

  @Total("This and the remaining fields cover accounts in the casino's wallet.") walletStakes!: string;
  @Total() walletPayouts!: string;
  @Total() walletRefunds!: string;
  @Total() walletOpenStakes!: string;
  @Total('The debits whose bets were placed.') walletDebits!: string;
  @Total('The credits that fell due, delivered or not.') walletCredits!: string;
  @Total('Credits less debits, against payouts and refunds less stakes. It should be 0.')
  walletDifference!: string;
  @Total("Credits and rollbacks that the wallet had not confirmed at the period's end.")
  owedToWallet!: string;
  @Total('Credits and rollbacks that were settled by hand in the period.') walletResolved!: string;
}

export class ReconciliationReport extends ReportStart {
  @ApiProperty({ type: [ReconciliationLine] }) data!: ReconciliationLine[];
}

export const RECONCILIATION_CSV: CsvLayout<ReconciliationLine> = {
  name: 'reconciliation',
  header:
    'currency,openingBalance,deposits,withdrawals,adjustments,stakes,payouts,refunds,openStakes,closingBalance,difference,' +
    'walletStakes,walletPayouts,walletRefunds,walletOpenStakes,walletDebits,walletCredits,walletDifference,owedToWallet,walletResolved',
};
