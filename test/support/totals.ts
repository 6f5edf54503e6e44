/** SQL that has the reports' totals counted again. It follows a change to rows that they may have counted already. */
export const COUNT_TOTALS_AGAIN =
  'UPDATE totals_cursor SET "nextIndex" = 0; DELETE FROM revenue_total; DELETE FROM return_total';
