package kozyr

// For the tests outside the package.
var CommandStatement, IsSignedByDevice = commandStatement, isSignedByDevice
