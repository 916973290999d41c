import { ModelError } from '../errors.ts';

/** For an `import()` of a back end's code. A browser does not fetch a module again once that has failed. */
export const onDemand = <Module>(module: Promise<Module>): Promise<Module> =>
  module.catch((cause: unknown) => {
    const message =
      'The code for this model could not be fetched. Check the connection, and reload the page.';
    throw new ModelError(message, { cause });
  });
