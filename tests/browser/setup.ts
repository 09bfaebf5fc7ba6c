import prepare from '../support/setup-embedded.ts';

/** Prepares the template database. Workers read its location from the environment, which they inherit. */
export default function setup() {
  return prepare({
    provide: (_name, storage) => Object.assign(process.env, { TEST_STORAGE: JSON.stringify(storage) }),
  });
}
