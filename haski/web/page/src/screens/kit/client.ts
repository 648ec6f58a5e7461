// How a component gets at the client. The whole page is drawn anew whenever its state changes.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Client, State } from "../../runtime/client";
import type { Action } from "../../views";

export const ClientContext = createContext<Client | null>(null);

export const useClient = () => useContext(ClientContext) as Client;

export const useClientState = () => useClient().state;

export const allActions = ({ reply }: State): Action[] => Object.values(reply?.actions ?? {}).flat();

/** Those of the table of actions that this page has, in the order asked for. */
export function useActions(...names: string[]): Action[] {
  const all = allActions(useClientState());
  return names.flatMap((name) => all.find((action) => action.name === name) ?? []);
}

export const useAction = (name: string): Action | undefined => useActions(name)[0];
