import prepare from '../support/setup-embedded.ts';

/** Workers inherit the environment, and find the prepared database there. */
export default function setup() {
  return prepare({
    provide: (_name, storage) => Object.assign(process.env, { TEST_STORAGE: JSON.stringify(storage) }),
  });
}
