import{a as r}from"./chunks/chunk-F3LKY2DR.js";import"./chunks/chunk-ARR6HII7.js";import("./chunks/main-TL4MMYFE.js").catch(r);
