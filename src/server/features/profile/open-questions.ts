import { and, eq, isNull } from 'drizzle-orm';
import type { z } from 'zod';
import type { commentRoutes } from '../../../contract/comments.ts';
import type { Db } from '../../platform/database/database.ts';
import { titleOfBaseline } from '../baseline/baseline.ts';
import { baselines } from '../baseline/tables.ts';
import { reviewPauses } from '../conversation/tables.ts';
import { registrations } from '../registration/tables.ts';
import { countries } from '../site/tables.ts';

type OpenQuestion = z.output<typeof commentRoutes.openQuestions.response>[number];

export async function openQuestionsOf(db: Db, supplierId: string): Promise<OpenQuestion[]> {
  const shared = { id: reviewPauses.itemId, askedAt: reviewPauses.startedAt, country: countries.code };
  const { productName, productVersion } = baselines;
  const ofBaselines = await db
    .select({ ...shared, countryName: countries.name, productName, productVersion })
    .from(baselines)
    .innerJoin(reviewPauses, and(eq(reviewPauses.itemId, baselines.id), isNull(reviewPauses.endedAt)))
    .innerJoin(countries, eq(countries.code, baselines.country))
    .where(eq(baselines.supplierId, supplierId));
  const ofRegistrations = await db
    .select({ ...shared, countryName: countries.name })
    .from(registrations)
    .innerJoin(reviewPauses, and(eq(reviewPauses.itemId, registrations.id), isNull(reviewPauses.endedAt)))
    .innerJoin(countries, eq(countries.code, registrations.country))
    .where(eq(registrations.supplierId, supplierId));
  const questions: OpenQuestion[] = [
    ...ofBaselines.map((row) => ({ ...row, kind: 'BASELINE' as const, title: titleOfBaseline(row, row.countryName) })),
    ...ofRegistrations.map((row) => ({
      ...row,
      kind: 'REGISTRATION' as const,
      title: `the registration for ${row.countryName}`,
    })),
  ];
  return questions.sort((one, other) => Number(one.askedAt) - Number(other.askedAt));
}
