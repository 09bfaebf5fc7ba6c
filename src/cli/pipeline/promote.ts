import { practiceRunRoutes } from '../../contract/practice-runs.ts';
import { describeUnmet } from '../../domain/checks/requirements.ts';
import { CommandError } from './command-error.ts';
import { type PortalApi, Refusal } from './portal-api.ts';

function explainReplace(error: unknown): never {
  if (!(error instanceof Refusal && error.fields.replace)) throw error;
  throw new CommandError(`${error.fields.replace} To replace it, add --replace.`);
}

export async function promote(portal: PortalApi, id: string, replace: boolean): Promise<void> {
  const { productName, productVersion, country, unmet } = practiceRunRoutes.promote.response.parse(
    await portal.call(practiceRunRoutes.promote, { params: { id }, body: { replace } }).catch(explainReplace),
  );
  console.log(`The run is now the baseline of ${productName} ${productVersion} in ${country.toUpperCase()}.`);
  for (const sentence of describeUnmet(unmet)) console.log(sentence);
  console.log(`Continue at ${portal.origin}/portal/baseline-testing?package=${encodeURIComponent(id)}`);
}
