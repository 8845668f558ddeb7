// As in Quantity.
CONSTANT int pressureQuantity = 0;
CONSTANT int velocityQuantity = 1;
CONSTANT int smokeQuantity = 2;
CONSTANT int temperatureQuantity = 3;
CONSTANT int vorticityQuantity = 4;
