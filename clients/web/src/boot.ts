import { reloadOnceServed } from "./device/reloading";

import("./main").catch(reloadOnceServed);
