import{a as r}from"./chunks/chunk-A4KQ72UD.js";import"./chunks/chunk-ARR6HII7.js";import("./chunks/main-5SPY3N7F.js").catch(r);
