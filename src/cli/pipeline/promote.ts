import { practiceRunRoutes } from '../../contract/practice-runs.ts';
import { CommandError } from './command-error.ts';
import { type PortalApi, Refusal } from './portal-api.ts';

function explainReplace(error: unknown): never {
  if (!(error instanceof Refusal && error.fields.replace)) throw error;
  throw new CommandError(`${error.fields.replace} To replace it, add --replace.`);
}

export async function promote(portal: PortalApi, id: string, replace: boolean): Promise<void> {
  const { productName, productVersion, country, grading } = practiceRunRoutes.promote.response.parse(
    await portal.call(practiceRunRoutes.promote, { params: { id }, body: { replace } }).catch(explainReplace),
  );
  const missing = grading.checks.filter(({ required, verdict }) => required && verdict !== 'PASSED');
  console.log(`The run is now the baseline of ${productName} ${productVersion} in ${country.toUpperCase()}.`);
  if (missing.length > 0)
    console.log(`This country also requires these checks: ${missing.map(({ check }) => check).join(', ')}.`);
  console.log(`Continue at ${portal.origin}/portal/baseline-testing`);
}
