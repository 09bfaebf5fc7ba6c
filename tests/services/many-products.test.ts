import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();

test('G101 streams the products of 2,000 sets, each once', async () => {
  const supplier = await portal.connectedSupplier();
  await portal.rows(sql`insert into batches (account_id, product_code, batch_id, set_id, expiry_date, recalled, withdrawn, intermarket)
    select ${supplier.id}, '0952' || lpad((n / 2)::text, 10, '0'), n, ${supplier.id}, '300101', false, false, false
    from generate_series(0, 19999) as n`);
  const answer = await supplier.soap.send('G101', []);
  const codes = answer.xml.match(/(?<="GTIN">)\d+/g);
  expect([answer.code, codes.length, new Set(codes).size]).toEqual(['SUCCESS', 10_000, 10_000]);
  expect(answer.headers['transfer-encoding']).toBe('chunked');
  await portal.rows(sql`delete from batches where account_id = ${supplier.id}`);
});
