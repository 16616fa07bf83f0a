import{a as r}from"./chunks/chunk-F3LKY2DR.js";import"./chunks/chunk-ARR6HII7.js";import("./chunks/main-HPZYGK2D.js").catch(r);
